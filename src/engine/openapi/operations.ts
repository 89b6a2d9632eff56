import type { References } from './references.ts';
import { upgradedOperation } from './swagger.ts';
import { entriesOf, listOf, type Node, nodeOf, textOf } from './values.ts';

const METHODS = /^(get|put|post|delete|options|head|patch|trace|query)$/;

export interface Operation {
  /** Such as `POST /pets`. */
  title: string;
  /** With what it inherits from its path. */
  node: Node;
}

/** The operations of a table of paths, of webhooks or of a callback's addresses, in their order. */
export function operationsIn(paths: unknown, root: Node, references: References): Operation[] {
  return entriesOf(references.resolve(paths)).flatMap(([path, value]) => {
    const shared = references.node(value);
    const own = Object.entries(shared).filter(([key]) => METHODS.test(key));
    return [...own, ...entriesOf(shared['additionalOperations'])].map(([method, written]) => {
      const operation = references.node(written);
      const all = [shared, operation].flatMap((from) => listOf(from['parameters']).map((one) => references.node(one)));
      const byName = new Map(all.map((one) => [`${textOf(one['in'])} ${textOf(one['name'] ?? one['$ref'])}`, one]));
      const parameters = [...byName.values()];
      const { summary, description, servers } = shared;
      const node = { summary, description, servers, ...operation, parameters };
      return {
        title: `${method.toUpperCase()} ${path.replace(/\s+/g, ' ')}`,
        node: root['swagger'] ? upgradedOperation(node, parameters, root, references) : node,
      };
    });
  });
}

export const tagsOf = ({ node }: Operation): string[] => listOf(node['tags']).map(textOf).filter(Boolean);

export const componentsOf = (root: Node, kind: string, references: References): [string, unknown][] =>
  Object.entries(references.node(nodeOf(references.resolve(root['components']))[kind]));
