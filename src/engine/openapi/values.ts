// A description is a stranger's data, in which any value may be missing or of another type.
import { ExtractionError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { tryOr } from '../base/try-or.ts';

export type Node = Record<string, unknown>;

/** Begins a number that JavaScript would change, such as the version 1.10 or the largest 64-bit integer. */
const AS_WRITTEN = '\uf8ff';

export const numberAsWritten = (value: number, source: string): number | string =>
  String(value) === source ? value : AS_WRITTEN + source;

export const endless = (): ExtractionError =>
  new ExtractionError('too-deep', 'The API description has values that are nested or repeated without end.');

export const isNode = (value: unknown): value is Node => !!value && typeof value === 'object' && !Array.isArray(value);
export const nodeOf = (value: unknown): Node => (isNode(value) ? value : {});
export const listOf = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : value === undefined ? [] : [value];

/** Without the `x-` keys, where those are extensions and not names. */
export const entriesOf = (value: unknown): [string, unknown][] =>
  Object.entries(nodeOf(value)).filter(([key]) => !key.startsWith('x-'));

export const textOf = (value: unknown): string =>
  value === undefined || typeof value === 'object' ? '' : String(value).replace(/^\uf8ff/, '');

/** YAML's aliases can make a small file stand for an endless value. */
export function jsonOf(value: unknown, indent?: number): string {
  let size = 0;
  function counted(key: string, inner: unknown): unknown {
    size += key.length + (typeof inner === 'string' ? inner.length : 0) + 8;
    if (size > LIMITS.pageBytes) throw endless();
    return inner;
  }
  const json = tryOr(() => JSON.stringify(value, counted, indent), undefined);
  if (json === undefined) throw endless();
  return json.replace(/"\uf8ff([\w.+-]+)"(:?)/g, (_, number, colon) => (colon ? `"${number}":` : number));
}
