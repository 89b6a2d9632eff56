// The values of a component's attributes. They are read as data, and never run.
import { CORE_SCHEMA, load } from 'js-yaml';
import { tryOr } from '../../base/try-or.ts';

const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[^])*`/g;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t' };

const textOfString = (literal: string): string =>
  literal
    .slice(1, -1)
    .replace(/\\(?:u([\da-f]{4})|([^]))/gi, (_all, hex: string | undefined, sign: string) =>
      hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPES[sign] ?? sign),
    );

/** Undefined for an expression that is more than strings, numbers, arrays and objects. */
export function valueOf(written: string | undefined): unknown {
  if (!written?.startsWith('{') || !written.endsWith('}')) return written;
  const source = written.slice(1, -1).trim();
  if (/[^\s\w{}[\],:.-]|\.\.\./.test(source.replace(STRING, ''))) return undefined;
  // With JSON's strings, and a space after each colon, such a literal is YAML too.
  const yaml = source.replace(new RegExp(`${STRING.source}|:|\\s+`, 'g'), (token) =>
    token === ':' ? ': ' : token.trim() ? JSON.stringify(textOfString(token)) : ' ',
  );
  return /^[a-z_]/i.test(source) && !/^(true|false)$/.test(source)
    ? undefined
    : tryOr(() => load(yaml, { schema: CORE_SCHEMA }), undefined);
}

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

const cell = (value: unknown): string =>
  (isRecord(value) ? JSON.stringify(value) : String(value ?? '')).replace(/\s+/g, ' ').replace(/\||<(?=\w)/g, '\\$&');

/** For a list of rows, or an object with a row for each name. */
export function tableOf(value: unknown): string | undefined {
  const entries = isRecord(value) ? Object.entries(value) : [];
  if (!entries.length || !entries.every(([, row]) => isRecord(row))) return undefined;
  const rows = entries.map(([name, row]): Record<string, unknown> => ({
    ...(!Array.isArray(value) && { name }),
    ...(row as object),
  }));
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`;
  const heads = columns.map((column) => (/^\d+$/.test(column) ? '' : cell(column)));
  return [heads, columns.map(() => '---'), ...rows.map((row) => columns.map((column) => cell(row[column])))]
    .map(line)
    .join('\n');
}
