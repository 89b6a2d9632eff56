// Where an API is served, and how a caller proves who it is.
import { blocks, code, item, joined, labelled, lines, literal, plain, prose } from './prose.ts';
import { listOf, type Node, nodeOf } from './values.ts';

export function serverList(servers: unknown): string {
  const variable = ([name, value]: [string, unknown]) => {
    const { description, default: usual, enum: values } = nodeOf(value);
    const facts = [
      `Default: ${literal(usual ?? '')}.`,
      !!values && `Values: ${listOf(values).map(literal).join(', ')}.`,
    ];
    return item(labelled(code(name), joined(' ', prose(description), facts)));
  };
  return lines(
    listOf(servers)
      .map(nodeOf)
      .map(({ url, description, variables }) =>
        item(lines(labelled(code(url), prose(description)), Object.entries(nodeOf(variables)).map(variable))),
      ),
  );
}

function kindOf({ type, scheme, bearerFormat, in: place, name }: Node): string {
  if (type === 'apiKey') return `API key in the ${plain(place)} ${code(name)}`;
  if (type === 'http' || type === 'basic') return joined(', ', `HTTP ${plain(scheme ?? type)}`, plain(bearerFormat));
  return type === 'oauth2' ? 'OAuth 2' : plain(type);
}

export function schemeItem(name: string, scheme: Node): string {
  const addressesIn = (node: Node) =>
    Object.entries(node).flatMap(([key, url]) => (key.endsWith('Url') ? item(`${plain(key)}: ${code(url)}`) : []));
  const flows = Object.entries(nodeOf(scheme['flows'])).map(([kind, flow]) => {
    const scopes = Object.entries(nodeOf(nodeOf(flow)['scopes']));
    const scopeItems = scopes.map(([scope, text]) => item(labelled(`Scope ${code(scope)}`, prose(text))));
    return item(lines(`Flow ${code(kind)}`, addressesIn(nodeOf(flow)), scopeItems));
  });
  const head = labelled(`${code(name)} (${kindOf(scheme)})`, prose(scheme['description']));
  return item(lines(head, flows.length ? flows : addressesIn(scheme)));
}

/** Any one of the requirements serves, and each needs all of its schemes. */
export function requirementList(security: unknown, schemes: Map<string, Node>): string {
  if (security === undefined) return '';
  const choices = listOf(security).map((requirement) => {
    const needed = Object.entries(nodeOf(requirement)).map(([name, scopes]) =>
      joined(
        ' ',
        code(name),
        schemes.has(name) && `(${kindOf(schemes.get(name)!)})`,
        listOf(scopes).length > 0 && `with ${listOf(scopes).map(code).join(', ')}`,
      ),
    );
    return item(needed.join(' and ') || 'None');
  });
  return choices.length ? blocks(choices.length > 1 && 'One of:', lines(choices)) : 'None.';
}
