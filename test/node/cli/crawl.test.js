import fs from 'node:fs';
import { join } from 'node:path';
import JSZip from 'jszip';
import { expect, test, vi } from 'vitest';
import { crawl } from '../../../dist/index.js';
import { filesIn, offprint, pagesIn, scratchFolder } from '../../support/command.js';
import { doc, docsAt, layout, names, reply, serveSite, text } from '../../support/site.js';

async function setUp(routes = {}) {
  const site = await serveSite({
    '/docs/': doc('Home', { links: ['a', 'v1/b', 'c', 'gone'] }),
    ...docsAt('/docs/', ['a', 'v1/b', 'c']),
    ...routes,
  });
  const cwd = scratchFolder();
  const url = `${site.origin}/docs/`;
  return {
    site,
    cwd,
    url,
    folder: join(cwd, `${new URL(url).host.replace(':', '_')}_docs`),
    run: (...args) => offprint(args, { cwd }),
  };
}

test('crawls into a folder named after the URL, and accounts for failures on stderr', async () => {
  const { url, folder, run } = await setUp();
  const { status, stdout, stderr } = await run(url);
  expect([status, stdout]).toEqual([0, '']);
  expect(stderr).toContain(`failed ${url}gone: HTTP 404 (linked from ${url})`);
  expect(stderr).toMatch(/Done with failures: 4 pages .* 1 failed, 0 skipped/);
  expect(Object.keys(filesIn(folder))).toEqual([
    '.gitignore',
    '_changes.json',
    '_manifest.json',
    '_urls.json',
    '_urls.txt',
    'a.md',
    'c.md',
    'index.md',
    'llms.txt',
    'v1/b.md',
  ]);
  expect((await run('update', folder, '--strict')).status).toBe(1);
});

test("takes mdscrape's flags", async () => {
  const { site, cwd, url, run } = await setUp({
    '/docs/a': layout('<h1>a</h1><p>Outside.</p><div class="only"><p>Inside.</p></div>'),
  });
  const flags = [
    '-u',
    url,
    '-l',
    site.origin,
    '-o',
    'out',
    '-t',
    '2',
    '-d',
    '0',
    '-s',
    '.only',
    '-e',
    '/v\\d{1,2}/,/c$',
    '-e',
    'gone',
    '--delay',
    '1',
    '--user-agent',
    'Kiln/1',
    '-q',
    '-v',
  ];
  const { status, stderr } = await run(...flags);
  const pages = pagesIn(join(cwd, 'out'));
  expect([status, Object.keys(pages)]).toEqual([0, ['docs.md', 'docs/a.md']]);
  expect(pages['docs/a.md']).not.toContain('Outside');
  expect(stderr).toContain('wrote docs/a.md');
  expect(new Set(site.requests.map((request) => request.headers['user-agent']))).toEqual(new Set(['Kiln/1']));
});

test('update keeps the settings of the crawl', async () => {
  const { site, url, folder, run } = await setUp();
  await run('crawl', url, '--include', '/a$', '--frontmatter', 'none', '--no-links');
  site.routes['/docs/a'] = doc('Changed', { links: ['c'] });
  const { stdout } = await offprint(['update', '--json'], { cwd: folder });
  expect(JSON.parse(stdout)).toMatchObject({ pageCount: 2, changes: { changed: [`${url}a`] } });
  expect(pagesIn(folder)['a.md']).toMatch(/^# Changed\n[^]*Read on: this chapter\.\n$/);
});

test('--dry-run fetches every page and writes nothing', async () => {
  const { cwd, url, run } = await setUp();
  expect((await run(url, '--dry-run', '--zip')).stderr).toMatch(/concurrency: 10[^]*4 pages/);
  expect(fs.readdirSync(cwd)).toEqual([]);
});

test('--zip packs the same files under one top folder', async () => {
  const { url, folder, run } = await setUp();
  await run('--zip', url);
  const zip = await JSZip.loadAsync(fs.readFileSync(`${folder}.zip`));
  const entries = await Promise.all(
    zip.file(/./).map(async (file) => [file.name.replace(/^127[^/]*_docs\//, ''), await file.async('string')]),
  );
  expect(Object.fromEntries(entries)).toEqual(filesIn(folder));
});

test.each([
  [['-e', '('], /--exclude: Invalid regular expression/],
  [['-s', 'main >> ['], /selector/],
  [['-l', 'docs'], /--limit: "docs" is not a valid URL/],
  [['-t', '0'], /--threads: expected 1 or more/],
  [['-d', '1.5'], /whole number/],
  [['--max-pages', 'ten'], /whole number/],
  [['--header', 'Bearer s3cret'], /^(?!.*s3cret).*--header: expected/],
  [['--frontmatter', 'some'], /lean, full, none/],
  [['--render', '--no-render'], /cannot be used with/],
  [['another'], /too many arguments/],
])('%j is a usage error before any request', async (flags, message) => {
  const { site, cwd, url, run } = await setUp();
  expect(await run(url, ...flags)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect([site.requests, fs.readdirSync(cwd)]).toEqual([[], []]);
});

test.each([
  [{ '/docs/': reply('', 401) }, /wants you to sign in[^]*--browser/],
  [{ '/robots.txt': text('User-agent: *\nDisallow: /') }, /robots\.txt forbids[^]*--ignore-robots/],
  [{ '/docs/': undefined }, /HTTP 404/],
])('a crawl that cannot start exits with 1 and says what to do (%#)', async (routes, message) => {
  const { url, run } = await setUp(routes);
  expect(await run(url)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});

test.skipIf(process.platform === 'win32')(
  'Ctrl-C stops cleanly, and the next run asks only for what is left',
  async () => {
    const { site, url, folder, run } = await setUp({
      '/docs/': doc('Home', { menu: names(6) }),
      ...docsAt('/docs/', names(6)),
      '/docs/p5': () => {},
    });
    const first = run(url, '-t', '1');
    await vi.waitFor(() => expect(site.asked(/p5/)).toHaveLength(1), 30_000);
    first.child.kill('SIGINT');
    expect(await first).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Run the same command again to resume'),
    });
    site.routes['/docs/p5'] = doc('p5');
    await run(url);
    expect([Object.keys(pagesIn(folder)).length, site.asked(/p0/).length]).toEqual([7, 1]);
  },
);

test('goes through the proxy that the environment names, unless NO_PROXY says otherwise', async () => {
  const { site, cwd, url } = await setUp();
  const proxy = await serveSite({ [url]: doc('Through the proxy') });
  const env = { http_proxy: proxy.origin, no_proxy: '', NO_PROXY: '' };
  await offprint([url, '-o', 'out'], { cwd, env });
  expect([site.requests, pagesIn(join(cwd, 'out'))['index.md']]).toEqual([
    [],
    expect.stringContaining('Through the proxy'),
  ]);
  expect((await offprint(['page', url], { env: { ...env, no_proxy: '127.0.0.1' } })).stdout).toContain('# Home');
});

test("promise 7: a page's text cannot steer the terminal", async () => {
  const { site, url, run } = await setUp();
  await run(url);
  site.routes['/docs/a'] = layout('<h1>Oops \x1b]0;owned\x07\x1b[2J</h1><p>Something went wrong.</p>');
  const { stderr } = await run(url, '-v');
  expect(stderr).toContain('owned');
  expect(stderr.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test('the library reports progress, and rejects with the reason of its signal', async () => {
  const { url, folder } = await setUp({ '/docs/c': () => {} });
  const controller = new AbortController();
  const onEvent = ({ progress }) =>
    progress?.pages === 2 && progress.active.includes(`${url}c`) && controller.abort('enough');
  await expect(crawl({ url, output: folder, signal: controller.signal, onEvent })).rejects.toBe('enough');
});
