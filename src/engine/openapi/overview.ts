import { requirementList, schemeItem, serverList } from './access.ts';
import { type Api, furtherReading } from './operation-page.ts';
import { type Operation, tagsOf } from './operations.ts';
import { blocks, heading, inline, item, joined, lines, link, plain, prose, section } from './prose.ts';
import { listOf, type Node, nodeOf, textOf } from './values.ts';

export type Placed = Operation & { name: string };

const entryOf = ({ title, name, node }: Placed): string =>
  item(
    joined(
      ': ',
      link(title, `#/${name}`),
      joined(' ', inline(node['summary']), !!node['deprecated'] && '(deprecated)'),
    ),
  );

/** In the order in which the description declares its tags, and then in that of their first use. */
function byTag(operations: Placed[], { root, references }: Api): string[] {
  const declared = listOf(root['tags']).map((tag) => references.node(tag));
  const groups = new Map(declared.map((tag) => [textOf(tag['name']), { tag, entries: [] as string[] }]));
  for (const operation of operations) {
    for (const name of tagsOf(operation).length ? tagsOf(operation) : ['']) {
      if (!groups.has(name)) groups.set(name, { tag: {}, entries: [] });
      groups.get(name)!.entries.push(entryOf(operation));
    }
  }
  return [...groups].map(([name, { tag, entries }]) => {
    const title = plain(tag['x-displayName'] ?? name) || (groups.size > 1 ? 'Other operations' : 'Operations');
    return section(2, title, prose(references.resolve(tag['description']), 2), furtherReading(tag), lines(entries));
  });
}

function factsOf({ version, contact, license, termsOfService }: Node): string {
  const party = (label: string, { name, url, email }: Node) => {
    const text = joined(', ', url ? link(name, url) : plain(name), plain(email));
    return text && item(`${label}: ${text}`);
  };
  return lines(
    version !== undefined && item(`Version: ${plain(version)}`),
    party('Contact', nodeOf(contact)),
    party('Licence', nodeOf(license)),
    party('Terms', { url: termsOfService }),
  );
}

export function overviewText(title: string, operations: Placed[], webhooks: Placed[], api: Api): string {
  const { root, references, schemes, schemas } = api;
  const info = references.node(root['info']);
  const usual = requirementList(root['security'], schemes);
  return blocks(
    heading(1, plain(title)),
    inline(info['summary']),
    factsOf(info),
    prose(references.resolve(info['description']), 1),
    furtherReading(root),
    section(2, 'Servers', serverList(root['servers'])),
    section(
      2,
      'Authentication',
      lines([...schemes].map(([name, scheme]) => schemeItem(name, scheme))),
      usual && ['Unless an operation says otherwise, it needs:', usual],
    ),
    byTag(operations, api),
    section(2, 'Webhooks', lines(webhooks.map(entryOf))),
    section(2, 'Schemas', lines([...schemas.shared.values()].map((page) => item(link(page.title, `#/${page.name}`))))),
  );
}
