import { blocks, code, item, joined, labelled, lines, link, literal, plain, prose, sample } from './prose.ts';
import { isReference, type References } from './references.ts';
import { endless, isNode, listOf, type Node, nodeOf, textOf } from './values.ts';

const DEEPEST = 60;
const MOST_SCHEMAS = 1_000_000;

const FLAGS = {
  deprecated: 'deprecated',
  readOnly: 'read-only',
  writeOnly: 'write-only',
  nullable: 'nullable',
  'x-nullable': 'nullable',
};

/** The keywords that hold other schemas. */
const PARTS = {
  allOf: 'All of',
  oneOf: 'One of',
  anyOf: 'Any of',
  prefixItems: 'First items',
  additionalProperties: 'Any other property',
  unevaluatedProperties: 'Any other property',
  propertyNames: 'Property names',
  contains: 'Contains',
  contentSchema: 'Content',
  not: 'Not',
  if: 'If',
  then: 'Then',
  else: 'Else',
};
const NAMED_PARTS = { properties: '', patternProperties: 'Matching ', dependentSchemas: 'With ' };

/** The keywords that are written in a way of their own. All others are listed as they stand. */
const TOLD = new Set([
  ...[FLAGS, PARTS, NAMED_PARTS].flatMap(Object.keys),
  ...'$ref $schema $id $anchor $defs definitions type format title description required items enum example examples discriminator externalDocs'.split(
    ' ',
  ),
]);

export interface Field {
  /** Its Markdown. */
  label?: string;
  /** Such as "required". */
  notes?: (string | false)[];
  description?: string;
}

/** Writes schemas as nested lists. One that is referred to gets a page of its own, so a recursive one ends. */
export class SchemaWriter {
  /** The schemas that have pages, with their titles and the names of those pages. It grows as they are met. */
  readonly shared = new Map<unknown, { title: string; name: string }>();
  private written = 0;

  constructor(
    private readonly references: References,
    private readonly nameFor: (title: string) => string,
  ) {}

  linkTo(schema: unknown, title: string): string {
    if (!this.shared.has(schema)) this.shared.set(schema, { title, name: this.nameFor(title) });
    const page = this.shared.get(schema)!;
    return link(page.title, `#/${page.name}`);
  }

  /** A list's item for a named value. */
  field(value: unknown, { label, notes = [], description }: Field, depth = 0): string {
    const schema = nodeOf(value);
    const traits = joined(', ', this.typeOf(value), notes, this.flagsOf(schema));
    const head = label ? joined(' ', label, traits && `(${traits})`) : traits || 'any';
    const said = blocks([...new Set([description, this.proseOf(description ? { ...schema, title: '' } : schema)])]);
    const [facts, parts] = [this.factsOf(schema), this.partsOf(schema, depth)];
    const isShort = !said.includes('\n') && !facts.includes('\n');
    const text = isShort ? joined(/[.!?:][*_)]*$/.test(said) ? ' ' : '. ', said, facts) : blocks(said, facts);
    return item((isShort ? lines : blocks)(labelled(head, text), parts));
  }

  /** A body's schema, or all of a schema's own page. */
  whole(value: unknown, label: string, level?: number): string {
    const schema = nodeOf(value);
    const traits = joined(', ', this.typeOf(value), this.flagsOf(schema));
    const { example, examples, ...rest } = schema;
    const samples = [...(example === undefined ? [] : [example]), ...listOf(examples)];
    return blocks(
      joined(': ', label, traits || 'any'),
      this.proseOf(schema, level),
      this.factsOf(rest),
      this.partsOf(schema, 0),
      samples.map((one) => blocks('Example:', sample(one))),
    );
  }

  private typeOf(value: unknown, depth = 0): string {
    if (value === false) return 'not allowed';
    if (isReference(value)) {
      const target = this.references.targetOf(value);
      if (target.value === undefined) return `unresolved ${code(value.$ref)}`;
      return isNode(target.value) ? this.linkTo(target.value, target.name) : this.typeOf(target.value);
    }
    const { type, format, items, properties } = nodeOf(value);
    const implied = items ? 'array' : properties ? 'object' : undefined;
    const element = isNode(items) && depth < DEEPEST && this.typeOf(items, depth + 1);
    const names = listOf(type ?? implied).map((name) =>
      name === 'array' && element ? `array of ${element}` : plain(name ?? 'null'),
    );
    return joined(', ', names.join(' or '), plain(format));
  }

  private flagsOf(schema: Node): string[] {
    return Object.entries(FLAGS).flatMap(([key, word]) => (schema[key] === true ? word : []));
  }

  private proseOf({ title, description, externalDocs }: Node, level?: number): string {
    const more = nodeOf(externalDocs);
    const said = prose(this.references.resolve(description), level);
    return blocks(said || plain(title), !!more['url'] && link(more['description'], more['url']));
  }

  private factsOf(schema: Node): string {
    const { enum: values, example, examples, discriminator, required, properties } = schema;
    const samples = [...(example === undefined ? [] : [example]), ...listOf(examples)];
    const others = Object.entries(schema).filter(([key]) => !TOLD.has(key) && !key.startsWith('x-'));
    const unlisted = Array.isArray(required) ? required.filter((name) => !(textOf(name) in nodeOf(properties))) : [];
    const { propertyName = discriminator, mapping } = nodeOf(discriminator);
    const meanings = Object.entries(nodeOf(mapping)).map(
      ([value, target]) => `${code(value)} is ${plain(textOf(target).split('/').at(-1))}`,
    );
    const facts = [
      values !== undefined && `Values: ${listOf(values).map(literal).join(', ')}`,
      ...others.map(([key, value]) => `${key === 'default' ? 'Default' : plain(key)}: ${literal(value)}`),
      unlisted.length > 0 && `Requires ${unlisted.map(code).join(', ')}`,
      !!discriminator && joined(': ', `Told apart by ${code(propertyName)}`, meanings.join(', ')),
      schema['additionalProperties'] === false && 'No other properties',
      samples.length > 0 && `Example: ${samples.map(literal).join(', ')}`,
    ];
    return joined('. ', facts).replace(/.$/, '$&.');
  }

  private partsOf(schema: Node, depth: number): string {
    if (depth > DEEPEST || ++this.written > MOST_SCHEMAS) throw endless();
    const field = (value: unknown, how: Field = {}) => this.field(value, how, depth + 1);
    const required = listOf(schema['required']).map(textOf);
    const named = Object.entries(NAMED_PARTS).flatMap(([key, word]) =>
      Object.entries(nodeOf(schema[key])).map(([name, value]) =>
        field(value, { label: word + code(name), notes: [!word && required.includes(name) && 'required'] }),
      ),
    );
    const others = Object.entries(PARTS).map(([key, label]) => {
      const value = schema[key];
      if (Array.isArray(value))
        return item(
          lines(
            `${label}:`,
            value.map((one) => field(one)),
          ),
        );
      return isNode(value) && field(value, { label });
    });
    return lines(this.itemsOf(schema['items'], depth), named, others);
  }

  /** The array's own line names the type of its items. */
  private itemsOf(items: unknown, depth: number): string {
    if (Array.isArray(items)) return this.partsOf({ prefixItems: items }, depth + 1);
    if (!isNode(items)) return '';
    const saysMore = this.proseOf(items) || this.factsOf(items) || this.flagsOf(items).length;
    return saysMore ? this.field(items, { label: 'Each item' }, depth + 1) : this.partsOf(items, depth + 1);
  }
}
