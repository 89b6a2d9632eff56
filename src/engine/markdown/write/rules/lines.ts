export const asBlock = (markdown: string): string => `\n\n${markdown}\n\n`;

export function trimNewlines(text: string): string {
  let start = 0;
  let end = text.length;
  while (text[start] === '\n') start++;
  while (end > start && text[end - 1] === '\n') end--;
  return text.slice(start, end);
}

/** Indents every line but the first and the empty ones. */
export const hang = (text: string, columns: number): string => text.replace(/\n(?=[^\n])/g, `\n${' '.repeat(columns)}`);
