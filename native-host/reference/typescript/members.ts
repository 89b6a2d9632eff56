import ts from 'typescript';
import { groupBy } from '../../../src/engine/base/maps.ts';
import type { Described } from '../api.ts';
import { memberName } from '../entry-markdown.ts';
import { bodyOf, commentOn, describe } from './declarations.ts';

function isPublic(member: ts.Declaration): boolean {
  if (ts.isSemicolonClassElement(member) || ts.isClassStaticBlockDeclaration(member)) return false;
  const name = ts.getNameOfDeclaration(member)?.getText() ?? '';
  if (ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private || name.startsWith('#')) return false;
  const { doc, isInternal } = commentOn(member);
  return !isInternal && (!!doc || !name.startsWith('_'));
}

/** What a class or an interface extends. */
export const basesOf = (node: ts.Node): ts.ExpressionWithTypeArguments[] =>
  ts.isClassLike(node) || ts.isInterfaceDeclaration(node)
    ? (node.heritageClauses ?? [])
        .filter(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
        .flatMap(({ types }) => types)
    : [];

/**
 * The public members of `nodes` by name, with those of each base that `inlined` gives the declarations of. Such a base
 * has no entry of its own, so they would be nowhere else.
 */
export function membersOf(
  nodes: ts.Node[],
  inlined: (base: ts.ExpressionWithTypeArguments) => ts.Node[],
  seen = new Set(nodes),
): Map<string, ts.Node[]> {
  const own = groupBy<ts.Node, string>(nodes.flatMap((node) => bodyOf(node) ?? []).filter(isPublic), (member) =>
    memberName(member.getText()),
  );
  for (const base of nodes.flatMap(basesOf)) {
    const declarations = inlined(base).filter((node) => !seen.has(node) && seen.add(node));
    for (const [name, members] of membersOf(declarations, inlined, seen)) if (!own.has(name)) own.set(name, members);
  }
  return own;
}

export const describeMembers = (members: Map<string, ts.Node[]>): Described[] =>
  [...members].map(([name, nodes]) => describe(name, nodes, true));
