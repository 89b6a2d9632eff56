// The forms that components and containers are written in, which are those of a converted HTML page.
import { alertNamedIn } from '../../html/constructs/callout.ts';
import { indented, paragraphs } from '../../markdown/text-layout.ts';

export const label = (text = ''): string => text.trim() && `**${text.trim().replace(/^\*\*(.*)\*\*$/, '$1')}**`;

/** `kind` is a word such as "danger". A title that only repeats it is left out. */
export function callout(kind: string, title: string | undefined, body: string): string {
  const alert = alertNamedIn(kind.toLowerCase()) ?? 'NOTE';
  const text = paragraphs(title?.toUpperCase() !== alert && label(title), body);
  return text && `> [!${alert}]${indented(`\n${text}`, '> ')}`;
}
