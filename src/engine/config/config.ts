import * as z from 'zod';
import { messageOf, UsageError } from '../base/errors.ts';
import { checkSelector } from '../html/tree/select.ts';
import { foldName } from '../url/portable-name.ts';
import { parseJsonText } from './json-text.ts';
import { ALIASES, CONFIG_TYPES, type ConfigSource, topSchema } from './schema.ts';

type Fields = Record<string, unknown>;
type Findings = Record<'errors' | 'warnings', string[]>;

const REMARK = /^([$_#]|\/\/|comments?$|description$|notes?$)/i;
const NUMERIC = /Ms$|^max[A-Z]|^concurrency$/;

const isObject = (value: unknown): value is Fields => typeof value === 'object' && !!value && !Array.isArray(value);
const pathOf = (at: string, path: PropertyKey[]): string =>
  path.reduce<string>(
    (text, part) => (typeof part === 'number' ? `${text}[${part}]` : `${text && `${text}.`}${String(part)}`),
    at,
  );

function unknownKey(key: string, known: string[]): string {
  const letters = (name: string) => name.toLowerCase().replace(/[^a-z]|s$/g, '');
  const meant =
    known.find((name) => letters(name) === letters(key)) ??
    known.find((name) => key.length > 3 && letters(name).startsWith(letters(key)));
  return `unknown key, which is ignored${meant ? `; did you mean ${meant}?` : '.'}`;
}

/** Checks an object against `schema`. As in spec-snapshot-scraper, null is "not set" and "250" is a number. */
function checked<Schema extends z.ZodObject>(
  schema: Schema,
  given: Fields,
  at: string,
  findings: Findings,
): z.output<Schema> | undefined {
  const known = Object.keys(schema.shape);
  const fields: Fields = {};
  const written = new Map<unknown, string>();
  for (const [name, value] of Object.entries(given)) {
    const key = Object.hasOwn(ALIASES, name) ? ALIASES[name]! : name;
    if (value === null || REMARK.test(name)) continue;
    if (!known.includes(key)) findings.warnings.push(`${pathOf(at, [name])}: ${unknownKey(name, known)}`);
    else if (key !== name && (given[key] ?? null) !== null)
      findings.warnings.push(`${pathOf(at, [name])}: ignored, since ${key} is given too.`);
    else {
      fields[key] = NUMERIC.test(key) && typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;
      written.set(key, name);
    }
  }
  const { data, error } = schema.safeParse(fields);
  for (const { path, message } of error?.issues ?? []) {
    const [key, ...rest] = path;
    const place = pathOf(at, [written.get(key) ?? key!, ...rest]);
    findings.errors.push(`${place}: ${written.has(key) ? '' : 'is missing; '}${message}`);
  }
  return data;
}

function checkedSource(given: unknown, at: string, findings: Findings): ConfigSource | undefined {
  const refuse = (message: string) => void findings.errors.push(`${at}${message}`);
  if (!isObject(given)) return refuse(': expected an object with name and type');
  const schema = CONFIG_TYPES.get(String(given['type']))?.keys;
  if (!schema)
    return refuse(`.type: expected one of ${[...CONFIG_TYPES.keys()].map((type) => `"${type}"`).join(', ')}`);
  const source = checked(schema, given, at, findings) as ConfigSource | undefined;
  try {
    if (source?.articleSelector) checkSelector(source.articleSelector);
  } catch (error) {
    return refuse(`.articleSelector: ${messageOf(error)}`);
  }
  return source;
}

/** Reads a config. One UsageError lists all that is wrong with it. */
export function parseConfig(text: string, where: string) {
  const findings: Findings = { errors: [], warnings: [] };
  const json = parseJsonText(text, where, (message) => findings.warnings.push(message));
  if (!isObject(json)) throw new UsageError(`${where}: expected an object with outputDir and sources`);
  const top = checked(topSchema, json, '', findings);
  const listed: unknown[] = Array.isArray(json['sources']) ? json['sources'] : [];
  const sources = listed.map((source, at) => checkedSource(source, `sources[${at}]`, findings));
  sources.forEach((source, at) => {
    const first = source ? sources.findIndex((other) => other && foldName(other.name) === foldName(source.name)) : at;
    if (first < at) findings.errors.push(`sources[${at}].name: sources[${first}] has this name already`);
  });
  const located = (lines: string[]) => lines.map((line) => `${where}: ${line}`);
  // A misspelled key is often why another is missing.
  if (!top || findings.errors.length)
    throw new UsageError(located([...findings.errors, ...findings.warnings]).join('\n'));
  return {
    outputDir: top.outputDir,
    sources: sources.filter((source) => !!source),
    warnings: located(findings.warnings),
  };
}
