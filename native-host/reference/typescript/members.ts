import ts from 'typescript';
import { groupBy } from '../../../src/engine/base/maps.ts';
import { memberName } from '../entry-markdown.ts';
import { bodyOf, commentOn } from './declarations.ts';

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

/** What an export takes from a base that has no entry of its own, so that its members would be nowhere else. */
export interface Inherited {
  /** The declarations of a class or an interface. */
  bases?: ts.Node[];
  /** The members of a computed type, such as `Pick<Logger, 'info'>`. */
  members?: ts.Declaration[];
}

const byName = (members: readonly ts.Declaration[]) =>
  groupBy(members.filter(isPublic), (member) => memberName(member.getText()));

/** The public members of `nodes` by name. */
export function membersOf(
  nodes: ts.Node[],
  inheritedFrom: (base: ts.ExpressionWithTypeArguments) => Inherited,
  seen = new Set(nodes),
): Map<string, ts.Node[]> {
  const own: Map<string, ts.Node[]> = byName(nodes.flatMap((node) => bodyOf(node) ?? []));
  for (const { bases = [], members = [] } of nodes.flatMap(basesOf).map(inheritedFrom)) {
    const unseen = bases.filter((node) => !seen.has(node) && seen.add(node));
    for (const [name, found] of [...byName(members), ...membersOf(unseen, inheritedFrom, seen)])
      if (!own.has(name)) own.set(name, found);
  }
  return own;
}
