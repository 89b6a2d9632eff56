import { describe, expect, test } from 'vitest';
import { patternFor } from '../../../src/engine/url/patterns.ts';
import { doc, docsAt, layout, moved, names, reply, text } from '../../support/site.js';
import { chapter, chaptersAt } from '../support/chapters.js';
import { ORIGIN, simulate } from '../support/simulation.js';

async function crawled(routes, { start, ...settings } = {}) {
  const sim = simulate(routes, start);
  return { ...sim, corpus: await sim.run(settings) };
}

describe('the corpus is the section', () => {
  const handbook = (index) => ({
    [index]: doc('Handbook', { links: ['c', 'b', 'a'] }),
    '/docs/a': doc('a', { links: ['b'] }),
    ...docsAt('/docs/', ['b', 'c']),
  });

  test.each(['/docs/', '/docs/index.html'])('from an inner page, %s gives the title and the order', async (index) => {
    const { corpus, files, reasons } = await crawled(handbook(index), { start: '/docs/a' });
    expect(corpus.pages.map((page) => page.outputPath)).toEqual(['index.md', 'c.md', 'b.md', 'a.md']);
    expect(files()['llms.txt']).toMatch(/^# Handbook/);
    expect([corpus.name, reasons()]).toEqual([(await crawled(handbook('/docs/'))).corpus.name, {}]);
  });

  test.each([
    ['is missing', undefined],
    ['is forbidden', reply('', 403)],
    [
      "is the server's list of files",
      layout('<h1>Index of /docs</h1><a href="notes.txt">notes.txt</a>', { title: 'Index of /docs' }),
    ],
  ])('an index that nothing links to and that %s is no problem', async (_name, index) => {
    const { paths, reasons, corpus } = await crawled({ ...handbook('/x'), '/docs/': index }, { start: '/docs/a' });
    expect([paths(), reasons(), corpus.complete]).toEqual([['a.md', 'b.md'], {}, true]);
  });

  test.each([
    ['is removed', undefined],
    ['has moved out of the section', moved('/blog/a', 301)],
  ])('a refresh goes on when the start page %s', async (_name, start) => {
    const { site, run, paths } = await crawled(handbook('/docs/'), { start: '/docs/a' });
    Object.assign(site.routes, docsAt('/docs/', ['d']), docsAt('/blog/', ['a']), {
      '/docs/': doc('Handbook', { links: ['c', 'b', 'd'] }),
      '/docs/a': start,
    });
    expect((await run()).scope).toBe(`${ORIGIN}/docs/`);
    expect(paths()).toEqual(['b.md', 'c.md', 'd.md', 'index.md']);
  });
});

describe('identity is seen', () => {
  test('default.html is an alias only where it shows the same', async () => {
    const { corpus, paths } = await crawled({
      '/docs/': doc('Home', { links: ['auth/', 'auth/default.html', 'glaze/', 'glaze/default.html'] }),
      '/docs/auth/': doc('Auth'),
      '/docs/auth/default.html': doc('The default system'),
      '/docs/glaze/': doc('Glaze'),
      '/docs/glaze/default.html': doc('Glaze'),
    });
    expect(paths()).toEqual(['auth.md', 'auth/default.md', 'glaze.md', 'index.md']);
    expect(corpus.pages.flatMap((page) => page.aliases)).toEqual([`${ORIGIN}/docs/glaze/default.html`]);
  });

  test('a Markdown file is the page of its name where llms.txt lists it, or where it says the same', async () => {
    const markdown = (source) => text(source, 'text/markdown');
    const { corpus, paths } = await crawled({
      '/llms.txt': text(`# Kiln\n\n- [Cones](${ORIGIN}/docs/cones.md)\n`),
      '/docs/': doc('Home', { links: ['cones', 'glaze', 'glaze.md', 'notes', 'notes.md'] }),
      ...chaptersAt('/docs/', ['cones', 'glaze', 'notes']),
      '/docs/cones.md': markdown('# Pyrometric cones\n\n<ConeTable />\n'),
      '/docs/glaze.md': markdown('# glaze\n\n<GlazeTable />\n'),
      '/docs/notes.md': markdown('# Release notes\n\nThe door no longer sticks.\n'),
    });
    expect(corpus.pages.flatMap((page) => page.aliases)).toEqual([
      `${ORIGIN}/docs/cones.md`,
      `${ORIGIN}/docs/glaze.md`,
    ]);
    expect(paths()).toHaveLength(5);
  });

  test('a parameter that looks like a session stays where it chooses the page, and goes where it does not', async () => {
    const ids = ['a1b2c3d4e5f6', 'f6e5d4c3b2a1', '0a0b0c0d0e0f'];
    const { pages, files } = await crawled({
      '/docs/': doc('Home', { links: [...ids.map((id) => `talk?sid=${id}`), 'plain?sid=5ec2e75ec2e7'] }),
      '/docs/talk': (request, response) => reply(doc(`Talk ${request.url.split('=')[1] ?? 'list'}`))(request, response),
      '/docs/plain': doc('Plain'),
    });
    for (const id of ids) expect(Object.values(pages()).join()).toContain(`# Talk ${id}`);
    expect(JSON.stringify(files())).not.toContain('5ec2e75ec2e7');
  });

  test('an action is not asked about, whatever session it carries', async () => {
    const links = [['panel?mode=9&sid=5ec2e75ec2e7', 'Log out'], 'a?sid=5ec2e75ec2e7'];
    const { site, files } = await crawled({ '/docs/': doc('Home', { links }), '/docs/a': doc('a') });
    expect(site.asked(/panel/)).toEqual([]);
    expect(JSON.stringify(files())).not.toContain('5ec2e75ec2e7');
  });

  test('a name with the ending of a binary is judged by its reply, and few downloads are asked for', async () => {
    const archives = names(30, 'files/v').map((name) => `${name}.zip`);
    const { paths, reasons, site } = await crawled(
      {
        '/docs/': doc('Home', { links: ['api/list.zip', ...archives] }),
        '/docs/api/list.zip': doc('zip'),
        ...Object.fromEntries(archives.map((name) => [`/docs/${name}`, text('PK\x03\x04', 'application/zip')])),
      },
      { concurrency: 1 },
    );
    expect(paths()).toEqual(['api/list.zip.md', 'index.md']);
    expect(Object.values(reasons())).toEqual(archives.map(() => 'not-a-page'));
    expect(site.asked(/files/).length).toBeLessThan(6);
  });
});

describe('pages are not actions', () => {
  test('ordinary titles are read, and a sign-out link is marked as no page', async () => {
    const titles = ['Rollback', 'Restore', 'Toggle', 'Reset my password'];
    const links = titles.map((title) => [`ops/${title.toLowerCase().replaceAll(' ', '-')}`, title]);
    const { paths, corpus, site } = await crawled({
      '/docs/': doc('Home', { links, menu: [['logout', 'Log out']] }),
      ...docsAt(
        '/docs/',
        links.map(([path]) => path),
      ),
    });
    expect(paths()).toHaveLength(5);
    expect(corpus.problems).toMatchObject([{ reason: 'unsafe', signsOut: true }]);
    expect(site.asked(/logout/)).toEqual([]);
  });

  const doubtful = () => ({
    '/docs/': doc('Home', { links: ['a', ['orders/12/delete', 'Delete'], ['orders/13/delete', 'Delete']] }),
    ...docsAt('/docs/', ['a', 'orders/12/delete']),
  });

  test('an include pattern that names a skipped address makes it a page, and narrows nothing', async () => {
    const { run, paths, site } = await crawled(doubtful());
    const { settings } = await run({ include: ['orders/12/delete'] });
    expect(paths()).toEqual(['a.md', 'index.md', 'orders/12/delete.md']);
    expect(settings).toMatchObject({ include: [], pages: ['orders/12/delete'] });
    expect(site.asked(/13/)).toEqual([]);
  });

  test.each([
    ['a pattern that only happens to match', { include: ['/docs/'] }],
    [
      'a crawl with a lent login',
      {
        pages: [patternFor(`${ORIGIN}/docs/orders/12/delete`)],
        options: { usesBrowserLogin: true, trustedPatterns: [] },
      },
    ],
  ])('%s clears no action', async (_name, settings) => {
    expect((await crawled(doubtful(), settings)).site.asked(/delete/)).toEqual([]);
  });
});

describe('one version and one language', () => {
  const PAGES = ['', 'loading', 'firing', 'cooling'];
  const editions = (folders) =>
    Object.fromEntries(
      folders.flatMap((folder) =>
        PAGES.map((name) => [
          `/docs/${folder}${name}`,
          doc(`${folder}${name} page`, {
            menu: [...PAGES.map((other) => `/docs/${folder}${other}`), ...folders.map((other) => `/docs/${other}`)],
          }).replace('<html>', `<html lang="${/^[a-z]{2}\//.test(folder) ? folder.slice(0, 2) : 'en'}">`),
        ]),
      ),
    );

  test.each([
    [['', 'v1/', '2.x/', 'next/'], ''],
    [['en/', 'de/', 'ja/'], 'de/'],
    [['', 'sv/'], ''],
    [['3.11/', '3.12/'], '3.11/'],
  ])('of %j, the start in "%s" decides', async (folders, own) => {
    const { corpus, reasons, run, paths } = await crawled(editions(folders), {
      start: `/docs/${own}firing`,
      limit: '/docs/',
    });
    expect(paths()).toEqual(PAGES.map((name) => `${name ? own + name : own.slice(0, -1) || 'index'}.md`).sort());
    for (const other of folders.filter((folder) => folder !== own))
      expect(reasons()[`/docs/${other}`]).toBe('other-version');
    expect(corpus.notices.join()).toContain('--all-versions');
    await run({ limit: '/docs/', allVersions: true });
    expect(paths()).toHaveLength(folders.length * PAGES.length);
    await run({ limit: '/docs/' });
    expect(paths(), 'a corpus keeps what it has').toHaveLength(folders.length * PAGES.length);
  });

  test('the guides of two SDKs are no languages', async () => {
    const routes = editions(['', 'js/', 'go/']);
    for (const path in routes) routes[path] = routes[path].replace(/lang="\w+"/, 'lang="en"');
    expect((await crawled(routes)).paths()).toHaveLength(12);
  });

  const chapters = names(5);
  const withPrintVersion = () => ({
    '/docs/': doc('Home', { links: [...chapters, 'whole'] }),
    ...chaptersAt('/docs/', chapters),
    '/docs/whole': layout(chapters.map((name) => /<main>(.*)<\/main>/s.exec(chapter(name))[1]).join('')),
  });

  test('a page that only repeats the manual is listed, unless it is the start page', async () => {
    expect((await crawled(withPrintVersion())).reasons()).toEqual({ '/docs/whole': 'not-a-page' });
    expect((await crawled(withPrintVersion(), { start: '/docs/whole', limit: '/docs/' })).paths()).toContain(
      'whole.md',
    );
  });

  test('a long page with a text of its own is stored', async () => {
    const { reasons } = await crawled({ ...withPrintVersion(), '/docs/whole': chapter('whole', { paragraphs: 30 }) });
    expect(reasons()).toEqual({});
  });

  test('search results are no pages, and a pattern that matches only outside the section says so', async () => {
    const routes = {
      '/docs/': doc('Home', { links: ['a', 'search?q=glaze', '/blog/x'] }),
      ...docsAt('/docs/', ['a', 'search']),
    };
    expect((await crawled(routes)).reasons()).toEqual({ '/docs/search?q=glaze': 'not-a-page' });
    const { corpus } = await crawled(routes, { include: ['/blog/'] });
    expect(corpus.notices[0]).toMatch(/pattern \/blog\/ matches nothing in the section/);
  });
});

test("a small section reads few of a large host's sitemaps, and its own among them", async () => {
  const list = (tag, urls) =>
    text(
      `<${tag[0]}>${urls.map((url) => `<${tag[1]}><loc>${ORIGIN}${url}</loc></${tag[1]}>`).join('')}</${tag[0]}>`,
      'application/xml',
    );
  const { paths, site } = await crawled({
    '/docs/': doc('Home'),
    '/docs/unlinked': doc('Unlinked'),
    '/sitemap.xml': list(['sitemapindex', 'sitemap'], [...names(150, '/maps/shop'), '/maps/docs']),
    '/maps/docs': list(['urlset', 'url'], ['/docs/unlinked']),
    ...Object.fromEntries(names(150, '/maps/shop').map((path) => [path, list(['urlset', 'url'], ['/shop/1'])])),
  });
  expect(paths()).toEqual(['index.md', 'unlinked.md']);
  expect(site.asked(/maps/).length).toBeLessThan(25);
});

test('a skipped address becomes a page when it is pasted as it was printed', async () => {
  const sim = simulate({
    '/docs/': doc('Home', { links: ['a', 'ref?action=delete'] }),
    ...docsAt('/docs/', ['a', 'ref']),
  });
  const { problems } = await sim.run();
  await sim.run({ include: [problems[0].url] });
  expect(sim.paths()).toEqual(['a.md', 'index.md', 'ref--action=delete.md']);
});

test('numbered folders with texts of their own are chapters, not versions', async () => {
  const parts = ['1/', '1/summary', '2/', '2/summary', '3/', '3/summary'];
  const sim = simulate({ '/docs/': chapter('Home', { menu: parts }), ...chaptersAt('/docs/', parts) });
  await sim.run();
  expect([sim.paths().length, sim.reasons()]).toEqual([7, {}]);
});

test('a session in the start URL is in no file', async () => {
  const sim = simulate({ '/docs/': doc('Home', { links: ['a'] }), '/docs/a': doc('A') }, '/docs/?sid=4f9a1c77e2b05d36');
  await sim.run();
  expect(JSON.stringify(sim.files())).not.toContain('4f9a1c77');
});
