import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { convertResource } from '../../../src/engine/formats/convert.ts';
import { withPartsJoined } from '../../../src/engine/formats/parts.ts';

const FIXTURES = new URL('../../fixtures/openapi/', import.meta.url);
const fixture = (name) => readFileSync(new URL(name, FIXTURES), 'utf8');
const convert = (body, name = 'api.yaml', options = {}) =>
  convertResource(
    { bytes: Buffer.from(typeof body === 'string' ? body : JSON.stringify(body)), contentType: '' },
    { url: `https://a.test/${name}`, ...options },
  );
const api = (more) => ({ openapi: '3.0.3', info: { title: 'T', version: '1' }, ...more });

test('a description gives an overview, and a page for each operation, webhook and shared schema', async () => {
  const page = await convert(fixture('kilns.yaml'));
  expect(page.parts.map(({ name, title }) => `${name}: ${title}`)).toEqual([
    'firings/post-kilns-id-firings: POST /kilns/{id}/firings',
    'operations/get-health: GET /health',
    'webhooks/post-cooled: Webhook cooled (POST)',
    'schemas/Step: Step',
  ]);
  expect(page.warnings).toEqual(['The reference #/components/responses/Gone leads to nothing.']);
  expect(withPartsJoined(page).markdown).toBe(fixture('kilns.md'));
});

test('Swagger 2 gives the page that OpenAPI 3 gives for the same operation', async () => {
  const pot = (at) => ({ $ref: `#/${at}/Pot` });
  const schemas = { Pot: { type: 'object' } };
  const limit = { type: 'integer', default: 5 };
  const two = {
    ...{ swagger: '2.0', info: {}, host: 'k.test', basePath: '/v1', schemes: ['https'], definitions: schemas },
    securityDefinitions: { basic: { type: 'basic' } },
    security: [{ basic: [] }],
    paths: {
      '/pots': {
        put: {
          parameters: [
            { name: 'limit', in: 'query', ...limit },
            { name: 'b', in: 'body', required: true, schema: pot('definitions') },
          ],
          responses: {
            200: { description: 'Ok', schema: pot('definitions'), examples: { 'application/json': { a: 1 } } },
          },
        },
        post: { parameters: [{ name: 'photo', in: 'formData', type: 'file', required: true }] },
      },
    },
  };
  const content = (more) => ({ 'application/json': { schema: pot('components/schemas'), ...more } });
  const three = api({
    servers: [{ url: 'https://k.test/v1' }],
    components: { schemas, securitySchemes: { basic: { type: 'http', scheme: 'basic' } } },
    security: two.security,
    paths: {
      '/pots': {
        put: {
          parameters: [{ name: 'limit', in: 'query', schema: limit }],
          requestBody: { required: true, content: content() },
          responses: { 200: { description: 'Ok', content: content({ example: { a: 1 } }) } },
        },
        post: {
          requestBody: {
            content: {
              'multipart/form-data': { schema: { required: ['photo'], properties: { photo: { type: 'file' } } } },
            },
          },
        },
      },
    },
  });
  const [old, now] = await Promise.all(
    [two, three].map(async (one) => (await convert(one, 'api')).parts.map(({ markdown }) => markdown)),
  );
  expect(old).toEqual(now);
  expect(old[0]).toContain('- `limit` (integer, in query): Default: `5`.');
});

test("a viewer's link leads to its operation, and a value keeps its spaces", async () => {
  const parameter = { name: 'a', description: 'Outer.', schema: { description: 'Inner.', default: 'x  y' } };
  const get = { operationId: 'list', description: 'See [it](#tag/pots/operation/list).', parameters: [parameter] };
  const [{ markdown }] = (await convert(api({ paths: { '/a': { get } } }))).parts;
  expect(markdown).toMatch(/\[it\]\(#\/operations\/get-a\)[^]*Outer\.\s+Inner\.\s+Default: `"x {2}y"`/);
});

test('a description that was pasted with its fence is read', async () => {
  expect((await convert(`\`\`\`json\n${JSON.stringify(api())}\n\`\`\`\n`, 'api.json')).title).toBe('T');
});

test('paths that differ only in signs or case get a page each', async () => {
  const { parts } = await convert(api({ paths: { '/a/{b}': { get: {} }, '/a/b': { get: {} }, '/a/B': { get: {} } } }));
  expect(new Set(parts.map(({ name }) => name.toLowerCase())).size).toBe(3);
});

test('values of the wrong type, and references in a circle, cost only themselves', async () => {
  const loop = { $ref: '#/components/parameters/loop' };
  const get = { tags: 'pots', parameters: [null, 7, loop], responses: [], requestBody: 'none', security: 3 };
  const { parts } = await convert(api({ paths: { '/a': { get }, '/b': null }, components: { parameters: { loop } } }));
  expect(parts.map(({ name }) => name)).toEqual(['pots/get-a']);
});

const aliases = [...'bcdefghijkl'].map((name, at) => `  ${name}: &${name} [${Array(9).fill(`*${'abcdefghijk'[at]}`)}]`);

test.each([
  ['cut-off JSON', 'api.json', '{"openapi": "3.0.0",\n"info": {"title', /not valid JSON: \w+ at line 2/],
  ['wrong indentation', 'api.yaml', 'openapi: 3.0.0\ninfo:\n  title: a\n version: 1', /not valid YAML: .* at line 4/],
  [
    'aliases without end',
    'api.yaml',
    `openapi: 3.0.0\nx:\n  a: &a [1]\n${aliases.join('\n')}\ncomponents:\n  schemas:\n    A: { example: *l }`,
    /without end/,
  ],
  [
    'an alias within itself',
    'api.yaml',
    'openapi: 3.0.0\ncomponents:\n  schemas:\n    A: &a { not: *a }',
    /without end/,
  ],
])('%s is refused by its cause', (_name, name, body, message) => expect(convert(body, name)).rejects.toThrow(message));

test.each([
  ['a guide that quotes one', 'guide.md', '# Guide\n\n```yaml\nopenapi: 3.0.0\ninfo: {}\n```\n'],
  ['data that only names the version', 'package.json', '{"dependencies": {"swagger": "2.0.0"}}'],
  ["a repository's template", 'api.yaml', 'openapi: 3.0.0\n{{- if .a }}\ninfo: [', { filePath: 'api.yaml' }],
])('%s stays text', async (_name, name, body, options) =>
  expect((await convert(body, name, options)).strategy).toBe('verbatim'),
);
