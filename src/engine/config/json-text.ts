import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { UsageError } from '../base/errors.ts';

const HINTS: Record<string, string> = {
  InvalidEscapeCharacter: 'a backslash must be doubled in JSON, as in "\\\\.html"',
  InvalidSymbol: 'unexpected text; keys and strings need straight double quotes',
};

function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
}

function* repeatedKeys(node: Node): Generator<Node> {
  const keys = node.type === 'object' ? node.children!.map((property) => property.children![0]!) : [];
  yield* keys.filter((key, at) => keys.findIndex(({ value }) => value === key.value) < at);
  for (const child of node.children ?? []) yield* repeatedKeys(child);
}

/** JSON with comments and trailing commas. An error gives the place and never the text, which may be a secret. */
export function parseJsonText(text: string, where: string, warn: (message: string) => void): unknown {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (!tree && !text.trim()) throw new UsageError(`${where} is empty.`);
  if (errors[0] || !tree) {
    const code = errors[0] ? printParseErrorCode(errors[0].error) : 'ValueExpected';
    const error = HINTS[code] ?? code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
    throw new UsageError(`${where} is not valid JSON: ${placeOf(text, errors[0]?.offset ?? 0)}: ${error}.`);
  }
  for (const key of repeatedKeys(tree))
    warn(`${placeOf(text, key.offset)}: ${JSON.stringify(key.value)} is given twice, and this one counts.`);
  return getNodeValue(tree);
}
