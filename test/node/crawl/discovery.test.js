import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { filesIn } from '../../support/command.js';
import { mirror } from '../../support/mirror.js';
import { doc, docsAt, layout, moved, names, reply, serveSite, text } from '../../support/site.js';

const urlset = (urls) => `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;

test('mirrors a section with frontmatter, local links and an index in the order of the site', async () => {
  const m = await mirror({
    '/docs/': doc('Home', { menu: ['zeta/', 'alpha.html', '/docs-old/'] }),
    '/docs/zeta/': doc('Zeta', { links: ['inner', '../alpha.html#sec-1', '/shop'] }),
    '/docs/zeta/inner': doc('Inner'),
    '/docs/alpha.html': doc('Alpha'),
  });
  await m.run();
  expect(m.pages()['zeta.md']).toMatch(
    /^---\ntitle: "Zeta"\nsource: http:\S+\/docs\/zeta\/\nfetched: \d{4}-\d\d-\d\d\n---\n\n# Zeta\n/,
  );
  expect(m.pages()['zeta.md']).toContain(
    `(zeta/inner.md), [this chapter](alpha.md#firing), [this chapter](${m.site.origin}/shop)`,
  );
  expect([...filesIn(m.output)['llms.txt'].matchAll(/\]\((.*)\)/g)].map((match) => match[1])).toEqual([
    'index.md',
    'zeta.md',
    'zeta/inner.md',
    'alpha.md',
  ]);
  expect(m.site.asked(/docs-old|shop/)).toEqual([]);
});

test.each([
  ['a leaf page', '/docs/intro'],
  ['a leaf page with a slash', '/docs/intro/'],
  ['an index file', '/docs/index.html'],
  ['a redirect from elsewhere', '/old'],
  ['a page that forwards', '/go.html'],
  ['a section that forwards to its first page', '/docs'],
])('finds the section from %s', async (_name, start) => {
  const menu = ['/docs/setup', '/docs/deep/first', '/pricing'];
  const m = await mirror(
    {
      ...docsAt('/docs/', ['intro', 'intro/', 'index.html', 'setup'], { menu }),
      '/docs/deep/first': doc('first', { menu: [...menu, 'second'] }),
      '/old': moved('/docs/intro', 301),
      '/docs': moved('/docs/deep/first'),
      '/go.html': layout('<p>One moment</p>', { head: '<meta http-equiv="Refresh" content="0;URL=\'/docs/intro\'">' }),
    },
    start,
  );
  expect((await m.run()).scope).toBe(`${m.site.origin}/docs/`);
  expect(m.paths()).toEqual(expect.arrayContaining(['setup.md', 'deep/first.md']));
});

test('follows a start URL to another host', async () => {
  const other = await serveSite({ '/en/': doc('Home', { links: ['a'] }), '/en/a': doc('a') });
  const m = await mirror({ '/docs/': moved(`${other.origin}/en/`, 301) });
  await m.run();
  expect(m.paths()).toEqual(['a.md', 'index.md']);
});

test('follows the links of a start page outside the limit, and does not save it', async () => {
  const m = await mirror({ '/': doc('Front', { links: ['/docs/a', '/blog'] }), '/docs/a': doc('a') }, '/');
  await m.run({ limit: `${m.site.origin}/docs` });
  expect(m.paths()).toEqual(['a.md']);
});

test('reads the frames of a frameset as pages', async () => {
  const m = await mirror({
    '/docs/': '<html><frameset cols="20%,80%"><frame src="toc.html"><frame src="one.html"></frameset></html>',
    '/docs/toc.html': doc('toc', { links: ['two.html'] }),
    ...docsAt('/docs/', ['one.html', 'two.html']),
  });
  expect((await m.run({ render: 'auto' })).errors).toEqual([]);
  expect(m.paths()).toEqual(['one.md', 'toc.md', 'two.md']);
});

test('finds unlinked pages in sitemaps and llms.txt, at the root and at the scope', async () => {
  const m = await mirror({ '/docs/': doc('Home'), ...docsAt('/docs/', ['a', 'b', 'c', 'd', 'e?x=1&y=2']) });
  const at = (name) => `${m.site.origin}/docs/${name}`;
  Object.assign(m.site.routes, {
    '/sitemap.xml': text(
      `<sitemapindex><sitemap><loc><![CDATA[${m.site.origin}/more.gz]]></loc></sitemap></sitemapindex>`,
    ),
    '/more.gz': text(
      gzipSync(urlset([at('a'), at('e?x=1&amp;y=2'), `${m.site.origin}/blog`])),
      'application/octet-stream',
    ),
    '/docs/sitemap.xml': text(`${at('b')}\r\n`),
    '/docs/llms.txt': text(`# Kiln\n- [C](c): relative\nSee ${at('d')}.`),
  });
  expect((await m.run()).errors).toEqual([]);
  expect(m.paths()).toEqual(['a.md', 'b.md', 'c.md', 'd.md', 'e--x=1&y=2.md', 'index.md']);
});

test('stores one file for the spellings, redirects, copies and Markdown twin of a page', async () => {
  const links = ['a', 'a#x', 'a?utm_medium=mail', 'a;jsessionid=0A1B', 'former', 'copy', 'a.md', 'a?lang=en'];
  const m = await mirror({
    '/docs/': doc('Home', { links }),
    '/docs/a': doc('a'),
    '/docs/copy': doc('a'),
    '/docs/former': moved('a'),
    '/docs/a.md': text('# a\n\nThe source.\n', 'text/markdown'),
  });
  await m.run();
  expect(m.paths()).toEqual(['a.md', 'index.md']);
  expect(m.manifest().pages[1].aliases.map(m.short)).toEqual([
    '/docs/a.md',
    '/docs/a?lang=en',
    '/docs/copy',
    '/docs/former',
  ]);
  expect(m.pages()['index.md'].match(/\]\(a\.md/g)).toHaveLength(links.length);
});

test('rel=canonical chooses between equal pages, and hides no page', async () => {
  const head = '<link rel="canonical" href="/docs/the-real-one">';
  const m = await mirror({
    '/docs/': doc('Home', { links: ['b', 'the-real-one', 'other'] }),
    '/docs/b': doc('Same', { head }),
    '/docs/the-real-one': doc('Same', { head }),
    '/docs/other': doc('Other', { head }),
  });
  await m.run();
  expect(m.paths()).toEqual(['index.md', 'other.md', 'the-real-one.md']);
});

test('tries the index file where the folder itself is refused', async () => {
  const m = await mirror({
    '/docs/': doc('Home', { links: ['a/', 'a/index.html'] }),
    '/docs/a/': reply('', 403),
    '/docs/a/index.html': doc('a'),
  });
  expect((await m.run()).errors).toEqual([]);
  expect(m.pages()['a.md']).toContain('/docs/a/index.html');
});

test('obeys the robots.txt group for Offprint, also behind a redirect, and its Crawl-delay', async () => {
  const m = await mirror({
    '/robots.txt': text('User-agent: *\nDisallow: /\n\nUser-agent: offprint\nDisallow: /*-draft$\nCrawl-delay: 0.2'),
    '/docs/': doc('Home', { links: ['a-draft', 'a-draft-2', 'way', 'b'] }),
    '/docs/way': moved('b-draft'),
    ...docsAt('/docs/', ['a-draft', 'a-draft-2', 'b']),
  });
  await m.run();
  expect(m.reasons()).toEqual({ '/docs/a-draft': 'robots', '/docs/way': 'redirected-away' });
  expect(m.site.asked(/-draft$/)).toEqual([]);
  const { requests } = m.site;
  expect(requests.at(-1).at - requests[0].at).toBeGreaterThan((requests.length - 2) * 190);
});

test.each([
  ['forbids everything', text('User-agent: *\nDisallow: /'), /robots\.txt forbids/],
  ['fails', reply('', 500), /robots\.txt answers HTTP 500/],
])('stops when robots.txt %s, unless it is ignored', async (_name, robots, message) => {
  const m = await mirror({ '/robots.txt': robots, '/docs/': doc('Home') });
  await expect(m.run()).rejects.toThrow(message);
  expect(m.site.asked(/docs/)).toEqual([]);
  expect((await m.run({ ignoreRobots: true })).pageCount).toBe(1);
});

test('counts depth by the shortest way, however slow that way is', async () => {
  const m = await mirror({
    '/docs/': doc('Home', { links: ['slow', 'fast'] }),
    '/docs/slow': (request, response) => setTimeout(reply(doc('slow', { links: ['joint'] })), 400, request, response),
    '/docs/fast': doc('fast', { links: ['detour'] }),
    '/docs/detour': doc('detour', { links: ['joint'] }),
    '/docs/joint': doc('joint', { links: ['last'] }),
    '/docs/last': doc('last', { links: ['beyond'] }),
  });
  expect((await m.run({ depth: 4 })).complete).toBe(false);
  expect(m.paths()).toContain('last.md');
  expect(m.reasons()).toEqual({ '/docs/beyond': 'depth-limit' });
});

test('never has more requests open than it is allowed', async () => {
  let [open, most] = [0, 0];
  const m = await mirror({
    '/docs/': doc('Home', { menu: names(15) }),
    ...Object.fromEntries(
      names(15).map((name) => [
        `/docs/${name}`,
        (request, response) => {
          most = Math.max(most, ++open);
          setTimeout(() => (open--, reply(doc(name))(request, response)), 100);
        },
      ]),
    ),
  });
  await m.run({ concurrency: 3 });
  expect(most).toBe(3);
});

test.each([
  [{ '/docs/': doc('Home', { links: ['/blog'] }) }, /links to no other page under .*\/docs\//],
  [
    { '/docs/': doc('Home', { links: ['a'] }), '/robots.txt': text('User-agent: *\nDisallow: /docs/a') },
    /robots\.txt forbids/,
  ],
  [{ '/docs/': doc('Home', { links: ['a'] }) }, /they failed \(HTTP 404\)/],
])('says why it found a single page (%#)', async (routes, why) => {
  expect((await (await mirror(routes)).run()).notices.join()).toMatch(why);
});
