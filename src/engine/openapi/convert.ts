import { shortHash } from '../base/hash.ts';
import { rewriteLinks } from '../markdown/scan/links.ts';
import type { Need, WrittenPage } from '../model/converted-page.ts';
import { decodeLeniently } from '../url/web-url.ts';
import { type Api, operationText } from './operation-page.ts';
import { componentsOf, type Operation, operationsIn, tagsOf } from './operations.ts';
import { overviewText, type Placed } from './overview.ts';
import { blocks, heading, plain } from './prose.ts';
import { isReference, type Linked, References } from './references.ts';
import { SchemaWriter } from './schemas.ts';
import { upgradedRoot } from './swagger.ts';
import { isNode, type Node, textOf } from './values.ts';

const MOST_WARNINGS = 20;

export const slugOf = (text: string): string => text.replace(/[^\p{L}\p{N}_]+/gu, '-').replace(/^-|-$/g, '') || 'other';

export const titleOfApi = (root: Node): string =>
  textOf((root['info'] as Node | undefined)?.['title'])
    .replace(/\s+/g, ' ')
    .trim() || 'API';

/** Two titles with one slug are told apart by a hash, so that neither depends on how many came before. */
function namer(folder: string): (wanted: string, title: string) => string {
  const taken = new Set<string>();
  return (wanted, title) => {
    let name = wanted;
    for (let n = 0; taken.has(name.toLowerCase()); n++) name = `${wanted}-${shortHash(title + '#'.repeat(n))}`;
    taken.add(name.toLowerCase());
    return folder ? `${folder}/${name}` : name;
  };
}

/** Prose links to an operation by the fragment that Redoc or Swagger UI gives it. */
function withViewerLinks(pages: WrittenPage[], operations: Placed[]): WrittenPage[] {
  const names = new Map(operations.map(({ node, name }) => [textOf(node['operationId']), `#/${name}`]));
  const own = new Set(pages.map(({ name }) => `#/${name}`));
  const targetOf = (url: string) => {
    const id = !own.has(url) && /^#(?:.*\boperation|\/(?!components|definitions)[^/]+)\/(.+)/.exec(url)?.[1];
    return id ? names.get(decodeLeniently(id)) : undefined;
  };
  return pages.map((page) => ({ ...page, markdown: rewriteLinks(page.markdown, targetOf) }));
}

/**
 * An overview named `folder`, and a page for each operation, webhook and shared schema. While there are `needs`, the
 * pages lack what those files hold.
 */
export function convertDescription(given: Node, url: string, linked: Linked, folder = '') {
  const root = given['swagger'] ? upgradedRoot(given) : given;
  const references = new References(given, url, linked);
  const nameFor = namer(folder);
  const schemas = new SchemaWriter(references, (title) => nameFor(`schemas/${slugOf(title)}`, title));
  const schemes = new Map(
    componentsOf(root, 'securitySchemes', references).map(([name, one]) => [name, references.node(one)]),
  );
  const api: Api = { root, references, schemas, schemes };
  for (const [title, schema] of componentsOf(root, 'schemas', references)) {
    // One that only names a file of its own is that file's schema.
    const isElsewhere = isReference(schema) && !schema.$ref.startsWith('#') && Object.keys(schema).length === 1;
    const own = (isElsewhere && references.targetOf(schema).value) || schema;
    if (isNode(own)) schemas.linkTo(own, title);
  }

  const placed = (operation: Operation, group: string): Placed => ({
    ...operation,
    name: nameFor(`${slugOf(group)}/${slugOf(operation.title)}`.toLowerCase(), operation.title),
  });
  const operations = operationsIn(root['paths'], root, references).map((one) =>
    placed(one, tagsOf(one)[0] ?? 'operations'),
  );
  const webhooks = operationsIn(root['webhooks'] ?? root['x-webhooks'], root, references).map((one) => ({
    ...placed(one, 'webhooks'),
    title: `Webhook ${one.title.replace(/^(\S+) (.*)/, '$2 ($1)')}`,
  }));
  const page = (name: string, title: string, text: string): WrittenPage => ({
    name,
    title,
    markdown: `${blocks(heading(1, plain(title)), text)}\n`,
    warnings: [],
  });
  const sent: Api = { ...api, root: { ...root, servers: undefined, security: undefined } };
  const pages = [
    ...operations.map((one) => page(one.name, one.title, operationText(one, api))),
    ...webhooks.map((one) => page(one.name, one.title, operationText(one, sent))),
  ];
  // Writing one schema may add others.
  for (const [schema, { name, title }] of schemas.shared)
    pages.push({ ...page(name, title, schemas.whole(schema, 'Type', 1)), isShared: true });

  const title = titleOfApi(root);
  const markdown = `${overviewText(title, operations, webhooks, api)}\n`;
  const warnings = [...references.warnings].slice(0, MOST_WARNINGS);
  if (references.warnings.size > MOST_WARNINGS)
    warnings.push(`${references.warnings.size - MOST_WARNINGS} more references lead to nothing.`);
  const needs: Need[] = [...references.needs.values()];
  const all = [{ name: folder, title, markdown, warnings }, ...pages];
  return { pages: withViewerLinks(all, operations), needs };
}
