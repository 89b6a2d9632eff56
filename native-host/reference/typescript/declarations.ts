// What one symbol's declarations say. Signatures are the source's own text, which no path of this machine can enter.
import ts from 'typescript';
import { DEPRECATED_FORM, type Described } from '../api.ts';
import { fromColumn, overloadDocs } from '../doc-text.ts';
import { type DocComment, readDocComment } from './doc-comment.ts';

const NO_COMMENT: DocComment = { doc: '', isInternal: false };

/** The node that a declaration's comment stands above. */
function commented(node: ts.Node): ts.Node {
  if (ts.isVariableDeclaration(node)) return node.parent.parent;
  return ts.isNamespaceExport(node) ? node.parent : node;
}

export const commentsAbove = (node: ts.Node): string[] => {
  const { text } = node.getSourceFile();
  return (
    ts.getLeadingCommentRanges(text, node.getFullStart()) ??
    ts.getTrailingCommentRanges(text, node.getFullStart()) ??
    []
  )
    .map(({ pos, end }) => text.slice(pos, end))
    .filter((comment) => /^\/\*\*[^/]/.test(comment));
};

/** A comment with one of these is about its whole file. */
export const ABOUT_FILE = /@(module|packageDocumentation|file|fileoverview|license|copyright)\b/;

export function commentOn(node: ts.Node): DocComment {
  const isAlone = ts.isExportSpecifier(node) && node.parent.elements.length === 1;
  const comment =
    commentsAbove(commented(node)).at(-1) ?? (isAlone ? commentsAbove(node.parent.parent).at(-1) : undefined);
  return comment && !ABOUT_FILE.test(comment) ? readDocComment(comment) : NO_COMMENT;
}

/** The members that are written between a declaration's braces, where it is no more than those. */
export function bodyOf(node: ts.Node): ts.NodeArray<ts.Declaration> | undefined {
  if (ts.isClassLike(node) || ts.isInterfaceDeclaration(node) || ts.isEnumDeclaration(node)) return node.members;
  const type = ts.isTypeAliasDeclaration(node) || ts.isVariableDeclaration(node) ? node.type : undefined;
  return type && ts.isTypeLiteralNode(type) && type.members.length ? type.members : undefined;
}

/** Where the part ends that says how it is used. */
function endOfSignature(node: ts.Node): number {
  const members = bodyOf(node);
  if (members) return members.pos - '{'.length;
  if ('body' in node && node.body) return (node.body as ts.Node).pos;
  const isSource = !node.getSourceFile().isDeclarationFile;
  const initializer =
    isSource && (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node)) && node.initializer;
  return initializer && ts.isFunctionLike(initializer) ? initializer.body.pos : node.end;
}

function signatureOf(node: ts.Node, name: string | undefined): string {
  if (ts.isSourceFile(node)) return `namespace ${name}`;
  const file = node.getSourceFile();
  const [start, end] = [node.getStart(), endOfSignature(node)];
  const own = name && ts.getNameOfDeclaration(node as ts.Declaration);
  // A bundler renames what would clash, as `Plugin$1`, and exports it under its real name.
  const text =
    own && own.end <= end
      ? file.text.slice(start, own.getStart()) + name + file.text.slice(own.end, end)
      : file.text.slice(start, end);
  const keyword = ts.isVariableDeclaration(node) ? `${node.parent.getFirstToken()!.getText()} ` : '';
  const indent = /^[ \t]*/.exec(file.text.slice(file.text.lastIndexOf('\n', start) + 1, start))![0].length;
  const signature = fromColumn(keyword + text, indent)
    .replace(/^(?:(?:export|default|declare)\s+)+/, '')
    .replace(/^module (?=[\w$])/, 'namespace ')
    .replace(/(?<=\w)\$\d+\b/g, '')
    .replace(/[\s;,]+$/, '');
  return /[=:]$/.test(signature) ? `${signature} { … }` : signature;
}

/** `name` replaces the declared one in each signature, unless it is a member's. */
export function describe(name: string, nodes: readonly ts.Node[], isMember = false): Described {
  const all = nodes.map((node) => ({
    node,
    ...commentOn(node),
    signature: signatureOf(node, isMember ? undefined : name.split('.').at(-1)),
  }));
  // A namespace that is merged with a function or a class only holds its types.
  const own = all.filter(({ node, doc }) => doc || !ts.isModuleDeclaration(node));
  const parts = own.length ? own : all;
  const isDeprecated = parts.every(({ deprecated }) => deprecated !== undefined);
  const shown = parts.map(({ signature, deprecated, doc }) =>
    isDeprecated || deprecated === undefined
      ? { signature, doc }
      : { signature: DEPRECATED_FORM + signature, doc: `Deprecated in this form. ${deprecated}\n\n${doc}`.trim() },
  );
  return {
    name,
    signatures: [...new Set(shown.map(({ signature }) => signature))],
    doc: overloadDocs(shown),
    deprecated: isDeprecated ? parts[0]!.deprecated : undefined,
  };
}
