import { CORE_SCHEMA, load, Type, type YAMLException } from 'js-yaml';
import { printParseErrorCode, visit as visitJson } from 'jsonc-parser';
import { ExtractionError, messageOf } from '../base/errors.ts';
import { isNode, type Node, numberAsWritten } from './values.ts';

const invalid = (why: string) => new ExtractionError('unconvertible', `The API description is not valid ${why}`);

/** With `isEmbedded`, the text may go on after its first value, as a script does. Comments and last commas pass. */
export function parseJson(text: string, isEmbedded = false): unknown {
  const open: (Node | unknown[])[] = [[]];
  let key = '';
  const add = <Value>(value: Value): Value => {
    const parent = open.at(-1)!;
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
    return value;
  };
  visitJson(
    text,
    {
      onObjectBegin: () => void open.push(add(Object.create(null) as Node)),
      onArrayBegin: () => void open.push(add([])),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty: (name) => void (key = name),
      onLiteralValue: (value, at, length) =>
        void add(typeof value === 'number' ? numberAsWritten(value, text.slice(at, at + length)) : value),
      onError(code, _at, _length, line) {
        if (!isEmbedded || open.length > 1) throw invalid(`JSON: ${printParseErrorCode(code)} at line ${line + 1}`);
      },
    },
    { allowTrailingComma: true },
  );
  return (open[0] as unknown[])[0];
}

/** YAML's usual types, with numbers as they are written. A date stays the text that it is. */
const SCHEMA = CORE_SCHEMA.extend({
  implicit: [
    ...['int', 'float'].map(
      (name) =>
        new Type(`tag:yaml.org,2002:${name}`, {
          kind: 'scalar',
          resolve: (source) => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(source),
          construct: (source) => numberAsWritten(Number(source), source),
        }),
    ),
    new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (source) => source === '<<' }),
  ],
});

/** js-yaml is what the viewers read with, and on a large file it takes a fraction of the memory that `yaml` does. */
function parseYaml(text: string): unknown {
  try {
    return load(text, { schema: SCHEMA, json: true });
  } catch (error) {
    const { reason, mark } = error as YAMLException;
    throw invalid(`YAML: ${reason ?? messageOf(error)}${mark ? ` at line ${mark.line + 1}` : ''}`);
  }
}

export const parseData = (text: string): unknown =>
  /^\s*(?:\/\/|\/\*|\{\s*["}/])/.test(text) ? parseJson(text) : parseYaml(text);

export const isDescription = (data: unknown): data is Node =>
  isNode(data) &&
  (data['openapi'] ?? data['swagger']) !== undefined &&
  ['info', 'paths', 'components'].some((key) => isNode(data[key]));
