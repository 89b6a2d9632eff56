import { textBlocks } from '../../src/engine/markdown/scan/blocks.ts';
import { indented } from '../../src/engine/markdown/text-layout.ts';
import { fenced } from '../../src/engine/markdown/write/rules/code.ts';

/** A declaration's text, whose first line began at `column`. */
export const fromColumn = (text: string, column: number): string =>
  text.replace(/\r\n?/g, '\n').replace(new RegExp(String.raw`\n[ \t]{0,${column}}`, 'g'), '\n');

const headingsIn = (markdown: string) => textBlocks(markdown).filter(({ kind }) => kind === 'heading');

/** A doc comment that neither adds a section to its page nor swallows the sections after it. */
export function contained(doc: string): string {
  const flat = headingsIn(doc).reduceRight((text, { lineStart, start, end }) => {
    const rest = text.slice(end);
    const isUnderlined = !text.slice(lineStart, start).includes('#');
    const [before, title] = [text.slice(0, start).replace(/#+[ \t]*$/, ''), text.slice(start, end).trim()];
    return `${before}${title && `**${title}**`}\n${isUnderlined ? rest.replace(/^\n.*/, '') : rest.replace(/^\n(?=\n)/, '')}`;
  }, doc);
  const isClosed = (text: string) => headingsIn(`${text}\n\n# next`).length === 1;
  return [flat, `${flat}\n\`\`\``].find(isClosed) ?? fenced(doc, 'text');
}

export const oneLine = (code: string): string => code.replace(/\s+/g, ' ').trim();

export function codeSpan(code: string): string {
  const longest = Math.max(0, ...(code.match(/`+/g) ?? []).map((run) => run.length));
  const [ticks, space] = ['`'.repeat(longest + 1), longest ? ' ' : ''];
  return ticks + space + oneLine(code) + space + ticks;
}

/** Each line after the first is indented, so that it stays in the item. */
export const listItem = (text: string): string => `- ${indented(text.trim(), '  ')}`;

const LONGEST_LABEL = 120;

/** The docs of a function's overloads. Where they differ, each says which overload it is for. */
export function overloadDocs(overloads: { signature: string; doc: string }[]): string {
  const distinct = overloads.filter(({ doc }, at) => doc && overloads.findIndex((one) => one.doc === doc) === at);
  const label = (signature: string) => {
    const line = oneLine(signature.replace(/\/\*[^]*?\*\//g, ''));
    return codeSpan(line.length > LONGEST_LABEL ? `${line.slice(0, LONGEST_LABEL)}…` : line);
  };
  return distinct
    .map(({ signature, doc }) => (distinct.length > 1 ? `For ${label(signature)}:\n\n${doc}` : doc))
    .join('\n\n');
}
