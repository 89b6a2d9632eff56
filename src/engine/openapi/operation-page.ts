import { fenced } from '../markdown/write/rules/code.ts';
import { requirementList, serverList } from './access.ts';
import { type Operation, operationsIn, tagsOf } from './operations.ts';
import {
  blocks,
  code,
  heading,
  inline,
  item,
  joined,
  labelled,
  lines,
  link,
  literal,
  plain,
  prose,
  sample,
  section,
} from './prose.ts';
import type { References } from './references.ts';
import type { SchemaWriter } from './schemas.ts';
import { entriesOf, listOf, type Node, nodeOf, textOf } from './values.ts';

export interface Api {
  root: Node;
  references: References;
  schemas: SchemaWriter;
  schemes: Map<string, Node>;
}

/** Callbacks have operations, which can have callbacks. */
const DEEPEST_HEADING = 5;

const unresolved = ({ $ref }: Node) => !!$ref && `Unresolved reference: ${code($ref)}`;

export function furtherReading({ externalDocs }: Node): string | false {
  const { url, description } = nodeOf(externalDocs);
  return !!url && `See ${link(description, url)}.`;
}

function examplesOf({ example, examples }: Node, { references }: Api): (Node & { name?: string })[] {
  const named = Object.entries(nodeOf(examples)).map(([name, one]) => ({ ...references.node(one), name }));
  return example === undefined ? named : [{ value: example }, ...named];
}

function parameterItem(parameter: Node, api: Api): string {
  const { name, in: place, description, required, deprecated, style, explode, content } = parameter;
  if (parameter['$ref']) return item(unresolved(parameter) as string);
  const [type, media] = Object.entries(nodeOf(content))[0] ?? [];
  const notes = [
    !!place && `in ${plain(place)}`,
    !!required && 'required',
    !!deprecated && 'deprecated',
    !!type && `as ${code(type)}`,
    !!style && `style ${code(style)}`,
    explode !== undefined && `explode ${code(explode)}`,
  ];
  const schema = parameter['schema'] ?? nodeOf(media)['schema'];
  const field = api.schemas.field(schema, {
    label: code(name),
    notes,
    description: prose(api.references.resolve(description)),
  });
  const examples = examplesOf({ ...nodeOf(media), ...parameter }, api).map(({ value, externalValue, summary }) =>
    joined(' ', `  - Example: ${literal(value ?? externalValue ?? null)}`, !!summary && `(${inline(summary)})`),
  );
  return lines(field, examples);
}

/** Types that share a schema and examples are told together. */
function contentOf(content: unknown, api: Api): string[] {
  const groups = new Map<string, string[]>();
  for (const [type, value] of Object.entries(nodeOf(content))) {
    const media = api.references.node(value);
    const examples = examplesOf(media, api).map((example) => {
      const { name, summary, description, value: shown = example['dataValue'], externalValue } = example;
      return blocks(
        `${joined(' ', 'Example', !!name && name !== 'default' && code(name), !!summary && `(${inline(summary)})`)}:`,
        prose(description),
        shown !== undefined && sample(shown, type),
        !!externalValue && link('', externalValue),
        unresolved(example),
      );
    });
    const encodings = Object.entries(nodeOf(media['encoding'])).map(
      ([name, how]) => `Encoding of ${code(name)}: ${literal(how)}`,
    );
    const schema = media['schema'] ?? media['itemSchema'];
    const text = blocks(schema !== undefined && api.schemas.whole(schema, 'Schema'), encodings, examples);
    groups.set(text, [...(groups.get(text) ?? []), code(type)]);
  }
  return [...groups].map(([text, types]) => blocks(`Content type: ${types.join(', ')}`, text));
}

function responseOf(status: string, response: Node, api: Api, level: number): string {
  const headers = Object.entries(nodeOf(response['headers'])).map(([name, header]) =>
    parameterItem({ ...api.references.node(header), name, in: 'header' }, api),
  );
  const links = Object.entries(nodeOf(response['links'])).map(([name, value]) => {
    const { operationId, operationRef, description, parameters } = api.references.node(value);
    const target = joined(' with ', code(operationId ?? operationRef), !!parameters && literal(parameters));
    return item(labelled(`Link ${code(name)} to ${target}`, prose(description)));
  });
  return blocks(
    heading(level, plain(status)),
    unresolved(response),
    prose(response['description'], level),
    lines(headers, links),
    contentOf(response['content'], api),
  );
}

function codeSamplesOf(node: Node, { references }: Api): string[] {
  return listOf(node['x-codeSamples'] ?? node['x-code-samples']).map((value) => {
    const { lang, label, source } = references.node(value);
    const language = textOf(lang)
      .toLowerCase()
      .replace(/[^\w+#-]/g, '');
    return blocks(
      `${plain(label ?? lang) || 'Sample'}:`,
      fenced(textOf(references.resolve(source)).trimEnd(), language),
    );
  });
}

/** All that is under an operation's heading, which has the level `level`. */
export function operationText(operation: Operation, api: Api, level = 1): string {
  const { node } = operation;
  const { root, references } = api;
  const body = references.node(node['requestBody']);
  const isCalled = level === 1;
  const urls = listOf(root['servers']).map((server) => code(nodeOf(server)['url']));
  const facts = [
    !!node['deprecated'] && '**Deprecated**',
    !!node['operationId'] && `Operation ID: ${code(node['operationId'])}`,
    tagsOf(operation).length > 0 && `Tags: ${tagsOf(operation).map(plain).join(', ')}`,
    isCalled && !node['servers'] && urls.length > 0 && `Base URL: ${urls.join(', ')}`,
  ];
  const callbacks = Object.entries(level < DEEPEST_HEADING ? nodeOf(node['callbacks']) : {}).flatMap(([name, paths]) =>
    operationsIn(paths, root, references).map((callback) =>
      blocks(
        heading(level + 1, `Callback ${code(name)}: ${plain(callback.title)}`),
        operationText(callback, api, level + 1),
      ),
    ),
  );
  const part = (title: string, ...texts: Parameters<typeof blocks>) => section(level + 1, title, ...texts);
  return blocks(
    inline(node['summary']),
    unresolved(node),
    prose(references.resolve(node['description']), level),
    furtherReading(node),
    lines(facts.map((fact) => fact && item(fact))),
    part('Servers', serverList(node['servers'])),
    part('Authentication', requirementList(node['security'] ?? (isCalled ? root['security'] : undefined), api.schemes)),
    part('Parameters', lines(listOf(node['parameters']).map((parameter) => parameterItem(nodeOf(parameter), api)))),
    part(
      'Request body',
      !!body['required'] && 'Required.',
      unresolved(body),
      prose(body['description'], level + 1),
      contentOf(body['content'], api),
    ),
    part(
      'Responses',
      entriesOf(node['responses']).map(([status, one]) => responseOf(status, references.node(one), api, level + 2)),
    ),
    part('Code samples', codeSamplesOf(node, api)),
    callbacks,
  );
}
