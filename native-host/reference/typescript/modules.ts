// A package's modules and globals, and how each export is reached.
import ts from 'typescript';
import type { ApiEntry } from '../api.ts';
import { codeSpan } from '../doc-text.ts';
import { ABOUT_FILE, commentsAbove } from './declarations.ts';
import { readDocComment } from './doc-comment.ts';
import type { Export } from './exports.ts';

export function globalsIn(file: ts.SourceFile, checker: ts.TypeChecker): ts.Symbol[] {
  const declared = (statements: readonly ts.Statement[], isGlobal: boolean): ts.Node[] =>
    statements.flatMap((node) => {
      const opensGlobal = !!(node.flags & ts.NodeFlags.GlobalAugmentation);
      if (ts.isModuleDeclaration(node) && (opensGlobal || ts.isStringLiteral(node.name)))
        return node.body && ts.isModuleBlock(node.body) ? declared(node.body.statements, opensGlobal) : [];
      return !isGlobal ? [] : ts.isVariableStatement(node) ? [...node.declarationList.declarations] : [node];
    });
  return declared(file.statements, !ts.isExternalModule(file)).flatMap((node) => {
    const name = ts.getNameOfDeclaration(node as ts.Declaration);
    return (name && checker.getSymbolAtLocation(name)) ?? [];
  });
}

export function docOfModule({ declarations = [] }: ts.Symbol): string {
  const [node] = declarations;
  const comments = node ? commentsAbove(node) : [];
  const comment =
    node && ts.isSourceFile(node)
      ? comments.find((one) => ABOUT_FILE.test(one) && !/@license|@copyright/.test(one))
      : comments.at(-1);
  return comment ? readDocComment(comment).doc : '';
}

function isReserved(name: string): boolean {
  const kind = ts.identifierToKeywordKind(ts.factory.createIdentifier(name)) ?? ts.SyntaxKind.Unknown;
  return kind >= ts.SyntaxKind.FirstReservedWord && kind <= ts.SyntaxKind.LastFutureReservedWord;
}

export function accessTo({ name, form, modules, symbol }: Export): ApiEntry['access'] {
  if (form === 'global') return form;
  const outer = name.split('.')[0]!;
  const local = isReserved(outer) ? `${outer}_` : outer;
  const type = symbol.flags & ts.SymbolFlags.Value ? '' : 'type ';
  const what = form === 'default' ? local : `{ ${local === outer ? outer : `${outer} as ${local}`} }`;
  return { statement: `import ${type}${what} from '${modules[0]}'` };
}

/** The note for what only a plugin or a preview adds to another module. `files` has each import path's declarations. */
export function noteOnAddition(nodes: readonly ts.Node[], files: Map<string, string>): string | undefined {
  const addsToModule = (node: ts.Node) =>
    ts.isExternalModule(node.getSourceFile()) &&
    !!ts.findAncestor(node, (one) => ts.isModuleDeclaration(one) && ts.isStringLiteral(one.name));
  if (!nodes.length || !nodes.every(addsToModule)) return undefined;
  const at = [...files.values()].indexOf(nodes[0]!.getSourceFile().fileName);
  return at > 0 ? `Only with ${codeSpan([...files.keys()][at]!)}.` : undefined;
}
