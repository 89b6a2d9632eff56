// Puts pieces of Markdown together that are text already.

export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');

export const withoutOuterBlankLines = (text: string): string =>
  text.slice(text.lastIndexOf('\n', Math.max(0, text.search(/\S/))) + 1).trimEnd();

/** Without the indentation that its lines share, and the blank lines around it. */
export function dedented(text: string): string {
  const lines = text.split('\n');
  const shared = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return withoutOuterBlankLines(lines.map((line) => line.slice(shared)).join('\n'));
}

/** Puts `margin` before each line but the first. */
export const indented = (text: string, margin: string): string =>
  text.replace(/\n(?=(.?))/g, (_all, next: string) => `\n${next ? margin : margin.trimEnd()}`);
