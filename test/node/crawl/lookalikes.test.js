// Ordinary pages that resemble a wall, a "not found" page, a sign-out or a trap, and traps that resemble pages.
import { expect, test } from 'vitest';
import { mirror } from '../../support/mirror.js';
import { doc, docsAt, layout, moved, names, reply, tagged, text } from '../../support/site.js';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

test('a page about signing out may redirect to its own address with a slash', async () => {
  const { run, paths } = await mirror({
    '/docs/': doc('Home', { links: [['auth/logout', 'The logout endpoint']] }),
    '/docs/auth/logout': moved('/docs/auth/logout/', 301),
    '/docs/auth/logout/': doc('Logout'),
  });
  await run();
  expect(paths()).toEqual(['auth/logout.md', 'index.md']);
});

test('a sitemap does not lead to a sign-out', async () => {
  const { run, site } = await mirror({
    '/docs/': doc('Home'),
    '/sitemap.xml': moved('/logout'),
    '/docs/sitemap.xml': text('<sitemapindex><sitemap><loc>/signout</loc></sitemap></sitemapindex>'),
  });
  await run();
  expect(site.asked(/logout|signout/)).toEqual([]);
});

test('the page that unknown addresses redirect to is kept', async () => {
  const { run, paths } = await mirror({
    '/docs/': doc('Home', { links: ['intro', 'dead'] }),
    '/docs/intro': doc('Intro', { links: ['deep'] }),
    '/docs/deep': doc('Deep'),
    '*': moved('/docs/intro'),
  });
  await run();
  expect(paths()).toEqual(['deep.md', 'index.md', 'intro.md']);
});

test('a "not found" page that unknown addresses redirect to is not', async () => {
  const { run, paths, reasons } = await mirror({
    '/docs/': doc('Home', { links: ['dead'] }),
    '/docs/hups': layout('<h1>Hups</h1><p>Sivua ei löytynyt.</p>'),
    '*': moved('/docs/hups'),
  });
  await run();
  expect(paths()).toEqual(['index.md']);
  expect(reasons()['/docs/dead']).toBe('soft-404');
});

test('the front page is kept where unknown addresses show it, and the crawl starts elsewhere', async () => {
  const { run, paths } = await mirror(
    { '/docs/a': doc('A', { links: ['./'] }), '/docs/b': doc('B'), '*': doc('Home', { links: ['/docs/b'] }) },
    '/docs/a',
  );
  await run();
  expect(paths()).toEqual(['a.md', 'b.md', 'index.md']);
});

test.each([
  ['a bot-scoring script', '<script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>', []],
  ['a captcha for feedback', '<script src="/g-recaptcha.js"></script>', names(5)],
])('a very short page with %s is no challenge', async (_, head, menu) => {
  const { run, paths } = await mirror({
    '/docs/': doc('Home', { links: ['short'] }),
    '/docs/short': layout('<h1>Limits</h1><p>There are none.</p>', { head, menu }),
    ...docsAt('/docs/', names(5)),
  });
  await run();
  expect(paths()).toContain('short.md');
});

test('a section about authentication may forward to its short first page', async () => {
  const { run, paths } = await mirror(
    {
      '/docs/auth/': moved('/docs/auth/overview'),
      '/docs/auth/overview': layout('<h1>Overview</h1><p>Requests carry a key.</p>', { menu: ['keys'] }),
      '/docs/auth/keys': doc('Keys'),
    },
    '/docs/auth/',
  );
  await run();
  expect(paths()).toEqual(['keys.md', 'overview.md']);
});

test('two addresses of one page that load together still lead on', async () => {
  const topics = ['glaze', 'clay', 'cone', 'shelf'];
  const { run, pages } = await mirror({
    '/docs/': doc('Home', { links: topics.flatMap((id) => [`view?id=${id}`, `view?id=${id}&print=1`]) }),
    '/docs/view': (request, response) => {
      const id = /id=(\w+)/.exec(request.url)[1];
      reply(doc(id, { links: topics.includes(id) ? [`view?id=${id}more`] : [] }))(request, response);
    },
  });
  await run();
  expect(Object.keys(pages())).toHaveLength(9);
});

test.each([
  ['query', (n) => `/docs/calendar?month=${n}`],
  ['path', (n) => `/docs/calendar/${n}/`],
])('an endless calendar by %s, with the names of the months, ends at the same place each time', async (_, at) => {
  const { run, site } = await mirror({ '/docs/': doc('Home', { links: [at(0)] }) });
  site.gate = ({ url }) => {
    const n = Number(/calendar\D+(\d+)/.exec(url)?.[1] ?? NaN);
    return n >= 0
      ? tagged(doc(`${MONTHS[n % 12]} ${2000 + Math.floor(n / 12)}`, { links: [at(n + 1)] }), `"${n}"`)
      : undefined;
  };
  expect((await run()).complete).toBe(true);
  await run({ depth: 0 });
  expect((await run({ depth: 0 })).files).toEqual({ written: [], removed: [] });
});

test('a token of an unknown name in every link costs few requests', async () => {
  const topics = names(30);
  let visit = 0;
  const { run, site, paths } = await mirror({});
  site.gate = ({ url }) => {
    const name = /^\/docs\/(p\d+|)(\?|$)/.exec(url)?.[1];
    visit++;
    return name === undefined ? undefined : doc(name || 'Home', { menu: topics.map((to) => `${to}?visit=${visit}`) });
  };
  await run();
  expect(paths()).toHaveLength(31);
  expect(site.requests.length).toBeLessThan((topics.length * topics.length) / 2);
});

test('a page limit takes the same pages whichever section answers first', async () => {
  const crawlWithSlow = async (slow) => {
    const { run, paths, site } = await mirror({
      '/docs/': doc('Home', { links: ['a', 'b'] }),
      ...docsAt('/docs/', [...names(4, 'a'), ...names(4, 'b')]),
    });
    for (const name of ['a', 'b']) {
      const answer = reply(doc(name, { links: names(4, name) }));
      site.routes[`/docs/${name}`] = (...exchange) => setTimeout(answer, name === slow ? 400 : 0, ...exchange);
    }
    await run({ maxPages: 6 });
    return paths();
  };
  expect(await crawlWithSlow('a')).toEqual(await crawlWithSlow('b'));
});

test('a Crawl-delay of days is refused, not waited for', async () => {
  const { run } = await mirror({ '/docs/': doc('Home'), '/robots.txt': text('User-agent: *\nCrawl-delay: 9999999') });
  await expect(run({ signal: AbortSignal.timeout(15_000) })).rejects.toThrow(/robots\.txt asks for/);
});

const notice = (title, words) => layout(`<h1>${title}</h1><p>${words}</p>`);

test('a short page that explains a "not found" is content, and one that says so is not', async () => {
  const { run, paths } = await mirror({
    '/docs/': doc('Home', { links: ['missing', 'path', 'dead', 'gone'] }),
    '/docs/missing': notice('404 Not Found', 'The API returns this when the resource you requested does not exist.'),
    '/docs/path': notice('Command not found', 'Sorry, this means that your PATH lacks the program.'),
    '/docs/dead': notice('Page not found', 'Nothing here.'),
    '/docs/gone': notice('404', 'This page does not exist.'),
  });
  await run();
  expect(paths()).toEqual(['index.md', 'missing.md', 'path.md']);
});

test('a "not found" page in another language may show a request number', async () => {
  let request = 0;
  const { run, reasons } = await mirror({
    '/docs/': doc('Home', { links: ['dead'] }),
    '*': (...exchange) => reply(notice('Hups', `Sivua ei löytynyt. Tunnus ab${request++}`))(...exchange),
  });
  await run();
  expect(reasons()).toEqual({ '/docs/dead': 'soft-404' });
});

test.each([
  ['query', (name, token) => `/docs/${name}?ticket=${token}`],
  ['path', (name, token) => `/docs/${token}/${name}`],
])('pages of one template, with a new token in the %s of each link, are neither a wall nor endless', async (_, at) => {
  const { run, site } = await mirror({});
  site.gate = ({ url }) => {
    const name = /^\/docs\/(?:\w+\/)?(p\d|)(\?|$)/.exec(url)?.[1];
    const token = `a1b2c3d4e5f${site.requests.length}`;
    return name === undefined ? undefined : doc(name || 'Home', { links: names(4).map((to) => at(to, token)) });
  };
  expect(await run({ maxPages: 100 })).toMatchObject({ complete: true, errors: [] });
});

test.each([
  ['path', 't/', () => ['a/', 'b/', 'c/']],
  ['query', 't?q=a', (url) => [`${url}a`, `${url}b`]],
])('a %s that grows ends, although each page shows its address', async (_, first, linksOf) => {
  const { run, site } = await mirror({ '/docs/': doc('Home', { links: [first] }) });
  site.gate = ({ url }) => (url.startsWith('/docs/t') ? doc(url, { links: linksOf(url) }) : undefined);
  expect((await run({ maxPages: 300 })).complete).toBe(true);
});

test('a long list whose pages differ only in where they lead is followed to its end', async () => {
  const { run, site, paths } = await mirror({
    '/docs/': doc('Home', { links: ['list?page=0'] }),
    ...docsAt('/docs/', names(45)),
  });
  site.gate = ({ url }) => {
    const n = Number(/page=(\d+)/.exec(url)?.[1]);
    return n < 45 ? doc(`List ${n}`, { links: [`p${n}`, `list?page=${n + 1}`] }) : undefined;
  };
  await run();
  expect(paths()).toContain('p44.md');
});

test('a Refresh header forwards, and an escape in robots.txt stands for its character', async () => {
  const { run, paths } = await mirror({
    '/robots.txt': text('User-agent: *\nDisallow: /docs/%7Ejo\nDisallow: /docs/bar'),
    '/docs/': doc('Home', { links: ['old', '~jo', 'b%61r'] }),
    '/docs/old': reply('<p>Moved</p>', 200, { refresh: '0; url=new' }),
    ...docsAt('/docs/', ['new', '~jo', 'b%61r']),
  });
  await run();
  expect(paths()).toEqual(['index.md', 'new.md']);
});
