// Each type of source can be started without a config.
import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { crawl } from '../../../dist/index.js';
import { jsonIn, offprint, pagesIn, scratchFolder } from '../../support/command.js';
import { serveGitHub } from '../../support/github.js';
import { connectMcp } from '../../support/mcp-client.js';
import { doc, docsAt, serveSite, text } from '../../support/site.js';

const manual = () =>
  serveSite({
    '/docs/': doc('Home', { links: ['/faq'] }),
    '/docs/llms.txt': text('# Kiln\n- [Listed](listed)'),
    '/docs/listed': doc('Listed', { links: ['linked'] }),
    ...docsAt('/', ['faq', 'docs/linked']),
  });

/** Each gives what the user types, and the titles of the pages that must come of it. */
const SOURCES = {
  site: async () => [`${(await manual()).origin}/docs/`, ['Home', 'faq']],
  'llms-txt': async () => [`${(await manual()).origin}/docs/llms.txt`, ['Listed']],
  async 'url-list'() {
    const { origin } = await manual();
    return [`${origin}/docs/listed\n${origin}/faq`, ['Listed', 'faq']];
  },
  'github-tree': async () => [
    `${(await serveGitHub({ 'a.md': '# Glazes', 'b.js': 'fire()' })).origin}/acme/kiln`,
    ['Glazes'],
  ],
};

const WAYS = {
  library: (url, source, output) => crawl({ url, source, output }),
  async command(url, source, output) {
    const list = join(output, '../list.txt');
    fs.writeFileSync(list, url);
    expect(await offprint([source === 'url-list' ? list : url, '--source', source, '-o', output])).toMatchObject({
      status: 0,
    });
  },
  async MCP(url, source, output) {
    const { finish, close } = await connectMcp({ cwd: join(output, '..'), args: ['--allow-private'] });
    expect((await finish('crawl_docs', { url, source, output: 'corpus' }).finally(close)).text).toMatch(/^Done/);
  },
};

describe.each(Object.keys(WAYS))('from the %s', (way) => {
  test.each(Object.keys(SOURCES))('%s', async (type) => {
    const [typed, titles] = await SOURCES[type]();
    const output = join(scratchFolder(), 'corpus');
    await WAYS[way](typed, type, output);
    expect(jsonIn(output).settings.source.type).toBe(type);
    expect(
      jsonIn(output)
        .pages.map((page) => page.title)
        .sort(),
    ).toEqual(titles);
  });
});

test('an llms.txt is recognised, unless the folder already holds a crawl from it', async () => {
  const url = `${(await manual()).origin}/docs/llms.txt`;
  const [fresh, crawled] = [scratchFolder(), scratchFolder()];
  await crawl({ url, output: fresh });
  expect(Object.keys(pagesIn(fresh))).toEqual(['listed.md']);
  await crawl({ url, output: crawled, source: 'web' });
  expect((await crawl({ url, output: crawled })).pages.map((page) => page.path)).toContain('linked.md');
});

test('GITHUB_TOKEN does not go to a host that was only named in an address', async () => {
  const server = await serveGitHub({ 'a.md': '# Glazes' });
  await offprint([`${server.origin}/acme/kiln`, '--source', 'github-tree', '-o', scratchFolder()], {
    env: { GITHUB_TOKEN: 'secret' },
  });
  expect(new Set(server.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
});
