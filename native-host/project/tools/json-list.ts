// A list of patterns in a JSON config. jsonc-parser's own `modify` lays out the lines around an edit anew, after which
// the config would fail its own formatter's check.
import { findNodeAtLocation, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { cannotEdit } from './tool.ts';

export interface ListEdit {
  keys: string[];
  add: string[];
  /** What a new list begins with. */
  first?: string[];
}

const endOf = (node: Node): number => node.offset + node.length;

function treeOf(text: string, file: string): Node {
  const errors: ParseError[] = [];
  // A space in place of the byte order mark keeps the offsets.
  const tree = parseTree(text.replace(/^\ufeff/, ' '), errors, { allowTrailingComma: true });
  if (errors.length || !tree) throw cannotEdit(file, 'is not valid JSON');
  return tree;
}

/** Adds a member to an object or a list, on a line of its own if the last one has one. */
function appended(text: string, parent: Node, member: string): string {
  const last = parent.children!.at(-1);
  const at = last ? endOf(last) : parent.offset + 1;
  const gap = last && `,${/\r?\n[ \t]*$/.exec(text.slice(parent.offset, last.offset))?.[0] ?? ' '}`;
  const added = gap ? gap + member : parent.type === 'object' ? ` ${member} ` : member;
  return text.slice(0, at) + added + text.slice(at);
}

/** The text with `json` as the value at `keys`, unless there is one. */
export function withDefault(text: string, file: string, keys: string[], json: string): string {
  const tree = treeOf(text, file);
  const depth = keys.findIndex((_, at) => !findNodeAtLocation(tree, keys.slice(0, at + 1)));
  if (depth < 0) return text;
  const parent = findNodeAtLocation(tree, keys.slice(0, depth))!;
  if (parent.type !== 'object') throw cannotEdit(file, `has no object to hold "${keys[depth]}"`);
  const value = keys.slice(depth + 1).reduceRight((inner, key) => `{ "${key}": ${inner} }`, json);
  return appended(text, parent, `"${keys[depth]}": ${value}`);
}

/**
 * The text with the list added to, and with its comments and layout as they were. No item is ever taken out, since JSON
 * has no way to mark one, and the user may have written it.
 */
export function withListEdited(given: string, file: string, { keys, add, first = [] }: ListEdit): string {
  let text = given.trim() ? given : '{}\n';
  const list = () => findNodeAtLocation(treeOf(text, file), keys);
  const items = [...first, ...add].map((item) => JSON.stringify(item));
  if (!list()) return add.length ? withDefault(text, file, keys, `[${items.join(', ')}]`) : given;
  if (list()!.type !== 'array') throw cannotEdit(file, `has no list at "${keys.join('.')}"`);
  const nodeOf = (item: string) => list()!.children!.find(({ value }) => value === item);
  for (const item of add) if (!nodeOf(item)) text = appended(text, list()!, JSON.stringify(item));
  return text;
}
