// The forms that components and containers are written in, which are those of a converted HTML page.
import { alertNamedIn } from '../../html/constructs/callout.ts';

export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');

/** Without the indentation that its lines share, and the blank lines around it. */
export function dedented(text: string): string {
  const lines = text.split('\n');
  const shared = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines
    .map((line) => line.slice(shared))
    .join('\n')
    .replace(/^\s*\n/, '')
    .trimEnd();
}

export const indented = (text: string, margin: string): string =>
  text.replace(/\n(?=(.?))/g, (_all, next: string) => `\n${next ? margin : margin.trimEnd()}`);

export const label = (text = ''): string => text.trim() && `**${text.trim().replace(/^\*\*(.*)\*\*$/, '$1')}**`;

/** `kind` is a word such as "danger". A title that only repeats it is left out. */
export function callout(kind: string, title: string | undefined, body: string): string {
  const alert = alertNamedIn(kind.toLowerCase()) ?? 'NOTE';
  const text = paragraphs(title?.toUpperCase() !== alert && label(title), body);
  return text && `> [!${alert}]${indented(`\n${text}`, '> ')}`;
}
