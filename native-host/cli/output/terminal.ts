import { styleText } from 'node:util';
import { withLocalPaths } from '../../../src/engine/url/local-address.ts';

/** A page's title or address could otherwise move the cursor, retitle the window or reorder a line. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\ufffd');

/** For many lines of a page's text. Only a terminal acts on control characters, so a pipe gets the exact text. */
export const forStdout = (text: string): string =>
  process.stdout.isTTY ? text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd') : text;

export const isLive = (): boolean => Boolean(process.stderr.isTTY) && process.env['TERM'] !== 'dumb';

export const paint = (
  style: 'bold' | 'dim' | 'red' | 'yellow' | 'green' | 'cyan',
  text: string,
  stream: NodeJS.WriteStream = process.stderr,
): string => (stream.isTTY && stream.hasColors() && !process.env['NO_COLOR'] ? styleText(style, text) : text);

/** One line of a message, on stderr. */
export function say(line: string, style?: Parameters<typeof paint>[0]): void {
  const text = printable(withLocalPaths(line));
  process.stderr.write(`${style ? paint(style, text) : text}\n`);
}

export const printJson = (value: unknown): void =>
  void process.stdout.write(
    `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, (c) => `\\u00${c.charCodeAt(0).toString(16)}`)}\n`,
  );
