import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { chapters, htmlPage, serveManual } from '../../support/manual-site.js';
import { connectMcp, projectFolder } from '../../support/mcp-client.js';

async function setUp(pages = chapters(3), args = []) {
  const [site, cwd] = [await serveManual(pages), projectFolder()];
  const connect = async () => {
    const agent = await connectMcp({ cwd, args: ['--allow-host', new URL(site.url).host, ...args] });
    onTestFinished(agent.close);
    return agent;
  };
  onTestFinished(site.close);
  return { site, cwd, connect, agent: await connect() };
}

test('an agent crawls a manual, finds a passage, reads it, and sees what a refresh changed', async () => {
  const { site, cwd, agent } = await setUp();
  const retries = (times) =>
    htmlPage('Chapter 2', `<p>First things.</p><h2>Retries</h2><p>A job is retried ${times} times.</p>`);
  site.pages['/docs/chapter-2'] = retries('three');
  expect((await agent.call('list_docs')).text).toMatch(/no corpus/);

  const crawled = await agent.finish('crawl_docs', { url: site.url, output: 'docs/handbook' });
  expect(crawled.text).toMatch(/^Done: 4 pages in "docs\/handbook"/);
  expect(fs.readFileSync(join(cwd, 'docs/handbook/chapter-2.md'), 'utf8')).toContain('retried three times');
  expect((await agent.call('list_docs')).inner).toContain(`docs/handbook: 4 pages`);

  const { inner: hits } = await agent.call('search_docs', { query: 'retrying jobs', limit: 1 });
  const hit = Object.fromEntries(hits.split('\n').map((line) => line.split(/: (.*)/)));
  expect(hit).toMatchObject({
    path: 'docs/handbook/chapter-2.md',
    heading: 'Chapter 2 > Retries',
    source: `${site.url}chapter-2`,
  });
  const section = { inner: '## Retries\n\nA job is retried three times.\n', source: hit.source };
  expect(await agent.call('read_doc', { path: hit.path, section: hit.heading })).toMatchObject(section);
  expect(await agent.call('read_doc', { path: hit.source, line: Number(hit.line) })).toMatchObject(section);

  site.pages['/docs/chapter-2'] = retries('eleven');
  expect((await agent.finish('crawl_docs', { output: 'docs/handbook' })).text).toContain('0 added, 1 changed');
  const { inner: changes } = await agent.call('docs_changes');
  expect(changes).toContain('changed docs/handbook/chapter-2.md');
  expect(changes).toContain('-A job is retried three times.\n+A job is retried eleven times.');
  expect((await agent.call('search_docs', { query: 'eleven' })).inner).toContain('chapter-2.md');
  expect((await agent.call('search_docs', { query: 'three' })).text).toMatch(/^Nothing matches/);
  expect(agent.faults).toEqual([]);
});

test('a long crawl reports progress, returns, goes on by itself and can be asked about', async () => {
  const { site, cwd, agent } = await setUp();
  const release = site.hold(/chapter-3/);
  const progress = [];
  const ask = () =>
    agent.call(
      'crawl_docs',
      { url: site.url, output: 'm', wait_seconds: 0.6 },
      { onprogress: (step) => progress.push(step) },
    );
  await expect.poll(async () => (await ask()).text, { timeout: 50_000 }).toMatch(/^Running: 3 pages done/);
  await ask();
  expect(progress.at(-1).message).toMatch(/^3 pages done, 1 waiting/);
  const other = await agent.call('crawl_docs', { url: `${site.url}chapter-1`, output: 'm' });
  expect(other).toMatchObject({ isError: true, text: expect.stringContaining('another address is running') });

  release();
  await expect.poll(() => fs.existsSync(join(cwd, 'm/_manifest.json')), { timeout: 50_000 }).toBe(true);
  expect((await agent.finish('crawl_docs', { output: 'm' })).text).toContain('4 added');
  expect(site.requests.filter((path) => path === '/docs/chapter-2')).toHaveLength(1);
});

test('the url alone gets the result of a crawl that has ended meanwhile', async () => {
  const { site, cwd, agent } = await setUp();
  await agent.call('crawl_docs', { url: site.url, output: 'm', wait_seconds: 0 });
  await expect.poll(() => fs.existsSync(join(cwd, 'm/_manifest.json')), { timeout: 50_000 }).toBe(true);
  await agent.call('search_docs', { query: 'chapter' });
  expect((await agent.finish('crawl_docs', { url: site.url })).text).toMatch(/^Done: 4 pages in "m"/);
  expect(fs.readdirSync(cwd).filter((name) => name[0] !== '.')).toEqual(['m']);
});

test.each(['stop', 'disconnect'])('after a %s the next call resumes the crawl', async (how) => {
  const { site, agent, connect } = await setUp();
  const release = site.hold(/chapter-3/);
  const input = { url: site.url, output: 'm' };
  const status = async () => (await agent.call('crawl_docs', { ...input, wait_seconds: 0.2 })).text;
  await expect.poll(status, { timeout: 50_000 }).toMatch(/^Running: 3 pages done/);
  if (how === 'stop') expect((await agent.call('crawl_docs', { output: 'm', stop: true })).text).toMatch(/^Stopped/);
  else await agent.close();
  release();
  expect((await (await connect()).finish('crawl_docs', input)).text).toMatch(/^Done: 4 pages/);
  expect(site.requests.filter((path) => path === '/docs/chapter-2')).toHaveLength(1);
});

test('failed pages and limits are told, also later by list_docs', async () => {
  const pages = chapters(3);
  delete pages['/docs/chapter-1'];
  const { site, agent } = await setUp(pages);
  const failed = await agent.finish('crawl_docs', { url: site.url, output: 'a' });
  expect(failed.text).toMatch(/^Done with failures: 3 pages/);
  expect(failed.inner).toContain(`failed ${site.url}chapter-1`);
  expect((await agent.finish('crawl_docs', { url: site.url, output: 'b', max_pages: 1 })).text).toMatch(/^Incomplete/);
  expect((await agent.call('list_docs')).inner).toMatch(/^a: .*1 URL failed.*\nb: .*INCOMPLETE/);
});

test('crawling the same address again keeps the settings of the corpus', async () => {
  const { site, agent } = await setUp();
  await agent.finish('crawl_docs', { url: site.url, exclude: ['chapter-3'] });
  expect((await agent.finish('crawl_docs', { url: site.url })).text).toMatch(/^Done: 3 pages/);
});

test('the same address with the same limit keeps them too', async () => {
  const { site, agent } = await setUp();
  const input = { url: site.url, limit: site.url };
  await agent.finish('crawl_docs', { ...input, exclude: ['chapter-3'] });
  expect((await agent.finish('crawl_docs', input)).text).toMatch(/^Done: 3 pages/);
});

test('nothing is requested or written for an output outside the folders, hidden, or behind a link', async () => {
  const { site, cwd, agent } = await setUp();
  const outside = projectFolder();
  fs.symlinkSync(outside, join(cwd, 'link'));
  fs.mkdirSync(join(cwd, 'specs'));
  fs.writeFileSync(join(cwd, 'specs/latest.json'), '{}');
  const outputs = [
    '../out',
    outside,
    `${cwd}-sibling`,
    'a/../../out',
    'link',
    'link/deep',
    '.git/hooks',
    'a/.claude/commands',
  ];
  for (const output of [...outputs, 'node_modules/x', 'GIT~1', '.', 'specs/latest/x', 'a\0b'])
    expect(await agent.call('crawl_docs', { url: site.url, output }), output).toMatchObject({ isError: true });
  expect(site.requests).toEqual([]);
  expect(fs.readdirSync(cwd, { recursive: true }).sort()).toEqual(['link', 'specs', join('specs', 'latest.json')]);
  expect(fs.readdirSync(outside)).toEqual([]);
});

test('url_to_markdown gives a page with or without links, in parts of one load', async () => {
  const long = Array.from({ length: 400 }, (_, n) => `<p>Paragraph number ${n} of the long page.</p>`).join('');
  const { site, agent } = await setUp({ ...chapters(1), '/long': htmlPage('Long', long) }, ['--max-tokens', '1000']);
  const url = `${site.url}chapter-1`;
  const page = await agent.finish('url_to_markdown', { url });
  expect(page).toMatchObject({ source: url, inner: expect.stringMatching(/^---\ntitle: "Chapter 1"/) });
  expect(page.inner).toContain(`[the contents](${site.url})`);
  expect((await agent.finish('url_to_markdown', { url, include_links: false })).inner).toContain('from the contents.');

  const parts = await agent.allParts('url_to_markdown', { url: `${site.origin}/long` });
  expect(parts.length).toBeGreaterThan(3);
  expect(
    parts
      .map(({ inner }) => inner)
      .join('')
      .match(/Paragraph number \d+ of the long page\./g),
  ).toHaveLength(400);
  expect(site.requests.filter((path) => path === '/long')).toHaveLength(1);
  const missing = await agent.finish('url_to_markdown', { url: `${site.origin}/none` });
  expect(missing).toMatchObject({ isError: true, inner: expect.stringContaining('404') });
});

test('a login wall with no browser to ask names both causes', async () => {
  const { site, cwd, agent } = await setUp({ '/docs/': { status: 401 } });
  for (const tool of ['url_to_markdown', 'crawl_docs']) {
    const reply = await agent.finish(tool, { url: site.url });
    expect(reply).toMatchObject({ isError: true, inner: expect.stringMatching(/(401|sign).*No browser is connected/) });
  }
  expect(fs.readdirSync(cwd)).toEqual([]);
});
