// Says in the terms of OpenAPI 3 what Swagger 2 says otherwise. Its schemas are left as they are.
import type { References } from './references.ts';
import { entriesOf, listOf, type Node, nodeOf, textOf } from './values.ts';

/** Swagger has a value's type among the keys of its parameter or header. */
function withSchema({ name, in: place, description, required, schema, ...rest }: Node): Node {
  return {
    name,
    in: place,
    description,
    required,
    example: rest['x-example'],
    schema: schema ?? rest,
    $ref: rest['$ref'],
  };
}

const contentOf = (types: unknown[], usual: string, media: (type: string) => Node): Node =>
  Object.fromEntries((types.length ? types.map(textOf) : [usual]).map((type) => [type, media(type)]));

function bodyOf(parameters: Node[], consumes: unknown[]): Node | undefined {
  const body = parameters.find((parameter) => parameter['in'] === 'body');
  if (body) return { ...body, content: contentOf(consumes, 'application/json', () => ({ schema: body['schema'] })) };
  const fields = parameters.filter((parameter) => parameter['in'] === 'formData');
  if (!fields.length) return undefined;
  const schema = {
    required: fields.flatMap(({ name, required }) => (required ? [name] : [])),
    properties: Object.fromEntries(fields.map(({ name, in: _, required, ...field }) => [name, field])),
  };
  const hasFile = fields.some(({ type }) => type === 'file');
  const forms = consumes.filter((type) => /form/.test(textOf(type)));
  const usual = hasFile ? 'multipart/form-data' : 'application/x-www-form-urlencoded';
  return { content: contentOf(forms, usual, () => ({ schema })) };
}

/** `parameters` are the operation's and its path's, resolved. */
export function upgradedOperation(operation: Node, parameters: Node[], root: Node, references: References): Node {
  const [consumes, produces] = ['consumes', 'produces'].map((key) => listOf(operation[key] ?? root[key]));
  const responses = entriesOf(operation['responses']).map(([status, value]) => {
    const { schema, examples, headers, ...response } = references.node(value);
    const types = [...new Set([...(schema ? produces! : []), ...Object.keys(nodeOf(examples))])];
    const media = (type: string) => ({ schema, example: nodeOf(examples)[type] });
    const named = Object.entries(nodeOf(headers)).map(([name, header]) => [name, withSchema(references.node(header))]);
    const content = schema || examples ? contentOf(types, 'application/json', media) : undefined;
    return [status, { ...response, content, headers: Object.fromEntries(named) }];
  });
  return {
    ...operation,
    parameters: parameters.filter(({ in: place }) => place !== 'body' && place !== 'formData').map(withSchema),
    requestBody: bodyOf(parameters, consumes!),
    responses: Object.fromEntries(responses),
  };
}

export function upgradedRoot(root: Node): Node {
  const { host, basePath, schemes, definitions, securityDefinitions } = root;
  const origins = host ? listOf(schemes ?? 'https').map((scheme) => `${textOf(scheme)}://${textOf(host)}`) : [''];
  const securitySchemes = Object.entries(nodeOf(securityDefinitions)).map(([name, value]) => {
    const { flow, ...scheme } = nodeOf(value);
    return [name, flow ? { ...scheme, flows: { [textOf(flow)]: scheme } } : scheme];
  });
  return {
    ...root,
    servers: host || basePath ? origins.map((origin) => ({ url: origin + textOf(basePath) })) : undefined,
    components: { schemas: definitions, securitySchemes: Object.fromEntries(securitySchemes) },
  };
}
