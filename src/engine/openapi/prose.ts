// A description's prose is Markdown already, so the pages are put together as text.
import type { Inline } from '../markdown/content.ts';
import { findHeadings } from '../markdown/scan/headings.ts';
import { fenced } from '../markdown/write/rules/code.ts';
import { writeMarkdown } from '../markdown/write/write.ts';
import { jsonOf, textOf } from './values.ts';

type Text = string | false | undefined | Text[];

const oneLine = (value: unknown) => textOf(value).replace(/\s+/g, ' ').trim();
const present = (texts: Text[]) => (texts as unknown[]).flat(Infinity).filter(Boolean) as string[];
const written = (inline: Inline) => writeMarkdown([{ type: 'paragraph', children: [inline] }]).trimEnd();

export const blocks = (...texts: Text[]): string => present(texts).join('\n\n');
export const lines = (...texts: Text[]): string => present(texts).join('\n');
export const joined = (separator: string, ...texts: Text[]): string => present(texts).join(separator);

/** A name or a title, which is no Markdown. */
export const plain = (value: unknown): string =>
  /^([a-z][a-z\d ,./-]*)?$/i.test(oneLine(value)) ? oneLine(value) : written(oneLine(value));

/** A summary, which is one line of Markdown. What would open a block or a tag is text. */
export const inline = (value: unknown): string =>
  oneLine(value)
    .replace(/(`+).*?\1|<(?!https?:\/\/\S+>)/g, (found) => (found === '<' ? '\\<' : found))
    .replace(/^(#+ |>|[-*+] |[-*_=]+$|```|~~~)|^(\d+)([.)] )/, (_all, mark?: string, number?: string, dot?: string) =>
      mark ? `\\${mark}` : `${number}\\${dot}`,
    );

export const code = (value: unknown): string =>
  /^[^`]+$/.test(oneLine(value)) ? `\`${oneLine(value)}\`` : written({ type: 'code', text: oneLine(value) || '""' });

/** A value exactly, which takes quotes where it has white space other than single spaces. */
export function literal(value: unknown): string {
  const text = typeof value === 'string' && oneLine(value) === textOf(value) && value ? textOf(value) : jsonOf(value);
  return text.includes('`') ? written({ type: 'code', text }) : `\`${text}\``;
}

export const link = (text: unknown, url: unknown): string =>
  /^(https?:|mailto:|[^:]*$)/i.test(oneLine(url))
    ? written({ type: 'link', url: oneLine(url), children: [oneLine(text) || oneLine(url)] })
    : plain(text);

export const heading = (level: number, text: string): string => `${'#'.repeat(Math.min(level, 6))} ${text}`;

/** Nothing where there is no body. */
export const section = (level: number, title: string, ...body: Text[]): string =>
  blocks(body) && blocks(heading(level, title), body);

export const item = (text: string): string => `- ${text.replace(/\n(?=.)/g, '\n  ')}`;

export function sample(value: unknown, type = ''): string {
  const isText = typeof value === 'string' && textOf(value) === value;
  const language = isText ? (/json|xml|yaml|html|csv/.exec(type)?.[0] ?? '') : 'json';
  return fenced(isText ? value.replace(/\r\n?/g, '\n').trimEnd() : jsonOf(value, 2), language);
}

/** An author's Markdown, with its headings below `level` and no fence left open. */
export function prose(value: unknown, level = 5): string {
  let text = textOf(value).replace(/\r\n?/g, '\n').trim();
  const headings = /^ {0,3}(#|[=-]+ *$)/m.test(text) ? findHeadings(text) : [];
  const shift = level + 1 - Math.min(level + 1, ...headings.map((one) => one.level));
  for (const { offset, level: own } of shift ? headings.toReversed() : []) {
    const rest = text
      .slice(offset)
      .replace(/^ *#+ +|^([^]+?)\n *[=-]+ *(?=\n|$)/, (_, title = '') => heading(own + shift, title));
    text = text.slice(0, offset) + rest;
  }
  let open = '';
  for (const [, fence, info] of text.matchAll(/^ *(`{3,}(?!.*`)|~{3,})(.*)/gm))
    open = !open ? fence! : fence!.startsWith(open) && !info!.trim() ? '' : open;
  return lines(text, open);
}

/** A label with its prose after a colon, or under it where that begins with a block of its own. */
export const labelled = (label: string, text: string): string =>
  /^([#>|]|[-*+] |\d+[.)] |```|~~~)/.test(text) ? blocks(label, text) : joined(': ', label, text);
