// PDFs and API descriptions within a crawl.
import { describe, expect, test } from 'vitest';
import { book, leaflet } from '../../support/pdf.js';
import { doc, moved, names, reply, tagged, text } from '../../support/site.js';
import { ORIGIN, simulate } from '../support/simulation.js';

const pdf = (bytes) => text(bytes, 'application/pdf');
const json = (value) => text(JSON.stringify(value), 'application/json');
const api = (paths, more) => ({ openapi: '3.0.3', info: { title: 'Kilns', version: '1' }, paths, ...more });
const operations = (list) => Object.fromEntries(list.map((name) => [`/${name}`, { get: { summary: `Gets ${name}` } }]));

describe('PDFs', () => {
  test('one as the start is the whole corpus, a file a chapter', async () => {
    const { run, site, paths, pages } = simulate(
      { '/docs/': doc('Home'), '/docs/kiln.pdf': pdf(book(['Clay', 'Glaze'])) },
      '/docs/kiln.pdf',
    );
    expect((await run()).notices).toEqual([]);
    expect(paths()).toEqual(['kiln.pdf.md', 'kiln/clay.md', 'kiln/glaze.md']);
    expect(pages()['kiln/clay.md']).toContain('[See the end.](glaze.md)');
    expect(site.requests.map(({ url }) => url)).toEqual(['/robots.txt', '/docs/kiln.pdf']);
  });

  test('linked ones are counted, taken when asked for, and dropped when no longer asked for', async () => {
    const { run, site, paths, pages, reasons } = simulate({
      '/docs/': doc('Home', {
        links: ['a.pdf', 'download', 'broken.pdf', '/files/b.pdf', 'https://other.test/c.pdf'],
        menu: ['/terms.pdf'],
      }),
      '/docs/a.pdf': pdf(leaflet('Wedge it.')),
      '/docs/download': pdf(leaflet('Dry it.')),
      '/docs/broken.pdf': pdf('%PDF-1.4'),
      '/files/b.pdf': pdf(leaflet('Fire it.')),
    });
    expect((await run()).notices).toContain('Left out 4 linked PDFs. To convert them too, crawl with PDFs (--pdfs).');
    expect(site.asked(/^\/files/)).toEqual([]);

    expect((await run({ pdfs: true })).notices).toEqual([]);
    expect(paths()).toEqual(['a.pdf.md', 'download.md', 'index.md', 'kiln.test/files/b.pdf.md']);
    expect(pages()['index.md']).toContain('](a.pdf.md)');
    expect(reasons()).toEqual({ '/docs/broken.pdf': 'unconvertible' });
    expect(site.asked(/other|terms/)).toEqual([]);

    expect((await run()).complete).toBe(true);
    expect(paths()).toEqual(['index.md']);
  });

  test('a limit holds for them too', async () => {
    const { run, site } = simulate({ '/docs/': doc('Home', { links: ['/files/b.pdf'] }) });
    await run({ pdfs: true, limit: '/docs/' });
    expect(site.asked(/^\/files/)).toEqual([]);
  });

  test('a listed one keeps its asset, and its page has the text', async () => {
    const { run, files } = simulate({ '/kiln.pdf': pdf(book(['Clay', 'Glaze'])) });
    await run({ source: { type: 'url-list', urls: [`${ORIGIN}/kiln.pdf`] }, layout: 'snapshot' });
    expect(Object.keys(files()).filter((path) => path[0] !== '_')).toEqual([
      'pages/kiln.md',
      'pages/kiln/clay.md',
      'pages/kiln/glaze.md',
      'assets/kiln.pdf',
    ]);
    expect(files()['pages/kiln.md']).toMatch(
      /# The Kiln Book\n\n\[PDF\]\(..\/assets\/kiln.pdf\)[^]*\[1 Clay\]\(kiln\/clay.md\)/,
    );
  });
});

describe('an API description', () => {
  test('a refresh names the operations that changed', async () => {
    const { run, site, short } = simulate(
      { '/docs/api.json': json(api(operations(['a', 'b', 'c']))) },
      '/docs/api.json',
    );
    await run();
    site.routes['/docs/api.json'] = json(
      api({ ...operations(['a', 'd']), '/b': { get: { summary: 'Gets b', description: 'Now.' } } }),
    );
    const { added, changed, removed } = (await run()).changes;
    const route = (name) => `/docs/api.json#/operations/get-${name}`;
    expect([added, changed, removed].map((urls) => urls.map(short))).toEqual([
      [route('d')],
      ['/docs/api.json', route('b')],
      [route('c')],
    ]);
  });

  test('one that has lost most of its operations waits for the word', async () => {
    const { run, site, paths } = simulate({ '/docs/api.json': json(api(operations(names(6)))) }, '/docs/api.json');
    await run();
    site.routes['/docs/api.json'] = json(api({}));
    await expect(run()).rejects.toThrow(/lost most of its chapters or operations/);
    await run({ options: { acceptChanges: true } });
    expect(paths()).toEqual(['api.json.md']);
  });

  const referring = (...refs) =>
    api({
      '/a': {
        get: {
          responses: { 200: { content: { 'text/plain': { schema: { anyOf: refs.map(($ref) => ({ $ref })) } } } } },
        },
      },
    });

  test('references are followed from file to file, and asked for again although the first answers 304', async () => {
    const { run, site, pages } = simulate(
      {
        '/docs/api.json': tagged(JSON.stringify(referring('parts/pot.yaml')), '"1"'),
        '/docs/parts/pot.yaml': text("properties:\n  lid: { $ref: 'lid.yaml#/Lid' }"),
        '/docs/parts/lid.yaml': text("Lid: { properties: { fits: { $ref: 'pot.yaml' } } }"),
      },
      '/docs/api.json',
    );
    await run();
    expect(pages()['api/schemas/Lid.md']).toContain('- `fits` ([pot](pot.md))');
    site.routes['/docs/parts/lid.yaml'] = text('Lid: { type: string }');
    expect((await run()).changes.changed).toEqual([`${ORIGIN}/docs/api.json#/schemas/Lid`]);
    site.routes['/docs/parts/lid.yaml'] = reply('', 503);
    await expect(run()).rejects.toThrow(/HTTP 503/);
    for (const outage of [doc('Maintenance'), reply('', 404), text('a: [')]) {
      site.routes['/docs/parts/lid.yaml'] = outage;
      const { notices, changes } = await run();
      expect([notices[0], changes.unchanged.length]).toEqual([
        expect.stringMatching(/^Held back.*lid.yaml was not followed/),
        4,
      ]);
    }
  });

  test('a reference goes only where the crawl may go', async () => {
    const refs = [
      'https://other.test/a.json',
      'file:///a.json',
      '/private/a.json',
      'logout',
      'closed.json',
      'draft.json',
      'moved.json',
    ];
    const { run, site } = simulate(
      {
        '/robots.txt': text('User-agent: *\nDisallow: /docs/closed'),
        '/docs/api.json': json(referring(...refs)),
        '/docs/moved.json': moved('/private/a.json'),
        '/private/a.json': json({ type: 'string' }),
      },
      '/docs/api.json',
    );
    const { pages } = await run({ exclude: ['draft'] });
    expect(site.requests.map(({ url }) => url)).toEqual(['/robots.txt', '/docs/api.json', '/docs/moved.json']);
    expect(pages[0].warnings.map((warning) => /to (\S+) was not followed/.exec(warning)[1])).toEqual(refs);
    expect((await run({ limit: '/' })).pages.map(({ title }) => title)).toContain('a');
  });
});

describe('a viewer', () => {
  const description = api(operations(['a']));
  const BUNDLE = '<div id="ui"></div><script src="swagger-ui-bundle.js"></script>';
  const script = (code) => text(code, 'text/javascript');

  test.each([
    ['Swagger UI', `${BUNDLE}<script>SwaggerUIBundle({ url: '/spec', dom_id: '#ui' })</script>`],
    [
      'Swagger UI with a script and a config',
      `${BUNDLE}<script src="swagger-initializer.js"></script>`,
      {
        '/docs/swagger-initializer.js': script(
          'SwaggerUIBundle({ url: "https://example.test/demo.json", "configUrl": "/config" })',
        ),
        '/config': json({ urls: [{ url: '/spec', name: 'Kilns' }] }),
      },
    ],
    [
      'Swagger UI with the description in its script',
      `${BUNDLE}<script src="swagger-ui-init.js"></script>`,
      {
        '/docs/swagger-ui-init.js': script(
          `var options = { "swaggerDoc": ${JSON.stringify(description)} }; SwaggerUIBundle(options)`,
        ),
      },
    ],
    ['Redoc', '<redoc spec-url="../spec"></redoc>'],
    ['Redoc, started by a script', '<div id="a"></div><script>Redoc.init("\\/spec", {}, a)</script>'],
    ['Scalar', '<script id="api-reference" data-url="/spec"></script>'],
    [
      'Scalar with the description in its page',
      `<script id="api-reference" type="application/json">${JSON.stringify(description)}</script>`,
    ],
    [
      'Scalar, started by a script',
      `<div id="app"></div><script>Scalar.createApiReference('#app', { url: '/spec' })</script>`,
    ],
  ])('%s leads to its description', async (_name, body, routes) => {
    const { run, site, paths } = simulate(
      { '/docs/': `<!doctype html><body>${body}`, '/spec': json(description), ...routes },
      '/docs/#/default/a',
    );
    await run();
    expect(paths()).toEqual(['index.md', 'operations/get-a.md']);
    expect(site.asked(/example|bundle/)).toEqual([]);
  });

  test("within a page it follows that page's text, and a link to an operation costs none", async () => {
    const { run, paths, pages } = simulate({
      '/docs/': doc('Home', { links: ['api', 'api#/operations/get-a', 'api#/unknown'] }),
      '/docs/api': doc('Reference', { body: '<redoc spec-url="/spec"></redoc>' }),
      '/spec': json(description),
    });
    await run();
    expect(paths()).toEqual(['api.md', 'api/operations/get-a.md', 'index.md']);
    expect(pages()['api.md']).toMatch(/\n# Reference\n[^]+\n## Kilns\n/);
    expect(pages()['index.md']).toContain('](api/operations/get-a.md)');
  });

  test('a guide to one stays a page, and nothing that it quotes is asked for', async () => {
    const { run, site, paths } = simulate({
      '/docs/': doc('Guide', { body: "<pre>SwaggerUIBundle({ url: '/spec' })</pre>" }),
    });
    await run();
    expect([paths(), site.asked(/spec/)]).toEqual([['index.md'], []]);
  });
});
