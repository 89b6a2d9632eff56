import { describe, expect, test } from 'vitest';
import { isHeldBack } from '../../../src/engine/corpus/corpus.ts';
import { behindLogin, byReader, isSignedIn, LOGIN, madeUp } from '../../support/login.js';
import { answer, doc, inTurn, layout, moved, names, reply, text } from '../../support/site.js';
import { chapter, chaptersAt } from '../support/chapters.js';
import { simulate } from '../support/simulation.js';

const SIGNED_IN = { options: { credentials: { headers: LOGIN } } };
const NAMES = names(30).map((name) => name.replace(/\d/g, (digit) => 'abcdefghij'[digit]));
const manual = (list = NAMES, options = { paragraphs: 6 }) => ({
  '/docs/': chapter('Home', { menu: list }),
  ...chaptersAt('/docs/', list, options),
});

const WALLS = {
  'a teaser in Finnish': (name) =>
    chapter(name, { paragraphs: 1 }).replace('</main>', '<p>Kirjaudu lukeaksesi koko artikkelin.</p></main>'),
  'a long teaser with no notice': (name) => chapter(name, { paragraphs: 4 }),
  'a welcome with no form': () => chapter('ようこそ', { paragraphs: 8 }),
  'a 404': () => reply(layout('<h1>Nie ma</h1>'), 404),
  'a redirect to the front page': () => moved('/docs/'),
};

/** The login serves `session.left` more inner pages. The start page stays, as from a cache. */
function expiring(wall, session, list = NAMES) {
  const routes = manual(list);
  for (const name of list) {
    const whole = routes[`/docs/${name}`];
    routes[`/docs/${name}`] = (request, response) =>
      answer(isSignedIn(request) && session.serves(name) ? whole : wall(name), request, response);
  }
  return simulate(routes);
}

const expected = async (list = NAMES) => {
  const m = simulate(manual(list));
  await m.run();
  return m.pages();
};
const stored = async ({ store }) => (await store.readRun()).entries.flatMap(({ outcome }) => outcome.page ?? []);

describe.each(Object.entries(WALLS))('a login that ends, with %s in place of each page,', (_, wall) => {
  test.each([8, NAMES.length - 1])(
    'stops a first crawl after %i pages, which then resumes to the whole manual',
    async (pages) => {
      let left = pages;
      const m = expiring(wall, { serves: () => left-- > 0 });
      await expect(m.run(SIGNED_IN)).rejects.toMatchObject({ code: 'login' });
      expect(
        (await stored(m)).filter(({ title, tokens }) => title !== 'Home' && (tokens < 180 || title === 'ようこそ')),
      ).toEqual([]);
      await expect(m.run(SIGNED_IN)).rejects.toMatchObject({ code: 'login' });
      left = Infinity;
      await m.run(SIGNED_IN);
      expect(m.pages()).toEqual(await expected());
    },
  );

  test.each([
    ['before', 0, SIGNED_IN],
    ['near the end of', NAMES.length - 2, SIGNED_IN],
    ['by being left out of', Infinity, {}],
  ])('%s an update loses nothing', async (_, pages, given) => {
    let left = Infinity;
    const m = expiring(wall, { serves: () => left-- > 0 });
    await m.run(SIGNED_IN);
    const before = m.pages();
    left = pages;
    const isDone = await m.run(given).then(
      ({ complete }) => complete,
      () => false,
    );
    expect([isDone, m.pages()]).toEqual([false, before]);
  });
});

test('teasers from a lapse of the login that has passed are read again', async () => {
  let asked = 0;
  const m = expiring(WALLS['a teaser in Finnish'], { serves: () => ++asked < 22 || asked > 24 });
  await m.run(SIGNED_IN);
  expect(m.pages()).toEqual(await expected());
});

test('a long crawl stops soon after its login has ended, and reads again only what came since the last check', async () => {
  const list = names(400).map((name) => name.replace(/\d/g, (digit) => 'abcdefghij'[digit]));
  let left = 200;
  const m = expiring(WALLS['a long teaser with no notice'], { serves: () => left-- > 0 }, list);
  m.site.latency = () => 10;
  await expect(m.run(SIGNED_IN)).rejects.toMatchObject({ code: 'login' });
  expect(m.site.requests.filter(isSignedIn).length).toBeLessThan(320);
  expect((await stored(m)).length).toBeGreaterThan(100);
});

describe('an update of a manual with one passage for customers', () => {
  const passage = '<p>Vertragskunden erreichen die Werkstatt auch nachts.</p>';
  async function crawled() {
    const m = simulate({ ...manual(), '/docs/pc': byReader((isIn) => doc('pc', { body: isIn ? passage : '' })) });
    await m.run(SIGNED_IN);
    return m;
  }

  test('without the login is held back each time, until the user accepts it', async () => {
    const m = await crawled();
    for (let run = 0; run < 2; run++) expect((await m.run()).notices.join()).toContain('read with a login');
    expect(m.pages()['pc.md']).toContain('Vertragskunden');
    expect((await m.run({ options: { acceptChanges: true } })).privatePage).toBeUndefined();
    expect(m.pages()['pc.md']).not.toContain('Vertragskunden');
  });

  test('with the login takes a removal and a shorter page at once', async () => {
    const m = await crawled();
    m.site.routes['/docs/pd'] = chapter('pd', { paragraphs: 3 });
    delete m.site.routes['/docs/pe'];
    expect(await m.run(SIGNED_IN)).toMatchObject({
      complete: true,
      changes: { changed: [expect.any(String)], removed: [expect.any(String)] },
    });
  });
});

test('a private page that is removed for real does not pass for the end of the login', async () => {
  const m = simulate(behindLogin(manual()));
  const { privatePage } = await m.run(SIGNED_IN);
  m.site.routes[m.short(privatePage)] = reply('', 404);
  const corpus = await m.run(SIGNED_IN);
  expect([corpus.changes.removed, isHeldBack(corpus.problems)]).toEqual([[privatePage], false]);
  expect(corpus.pages.map(({ sourceUrl }) => sourceUrl)).toContain(corpus.privatePage);
});

async function crawled(routes = manual()) {
  const m = simulate(routes);
  await m.run();
  return Object.assign(m, { before: m.pages(), whole: routes['/docs/pb'] });
}

test.each([
  ['is gone', () => reply('', 410)],
  ['is cut near its end', (whole) => reply(`${whole.slice(0, -70)}</body>`)],
  ['lacks its middle', (whole) => whole.replace(/<p>.*?<\/p><p>.*?<\/p>/, '')],
  ['leads away for good', () => moved('https://other.test/', 301)],
  ['leads to another page', () => moved('/docs/pc')],
])('one reply in which a page %s changes nothing', async (_, bad) => {
  const m = await crawled();
  m.site.routes['/docs/pb'] = inTurn(bad(m.whole), m.whole);
  expect((await m.run()).changes.unchanged).toHaveLength(NAMES.length + 1);
  expect(m.pages()).toEqual(m.before);
});

describe.each([
  ['a notice in Turkish', { '/docs/pb': layout('<h1>Birazdan döneriz</h1><p>Sayfa şu anda yenileniyor.</p>') }],
  ['a line with no title', { '/docs/pb': layout('<p>수리 중입니다. 잠시 후에 오세요.</p>', { title: '' }) }],
  [
    'a redirect to a notice',
    { '/docs/pb': moved('/docs/pauza'), '/docs/pauza': layout('<h1>Pauza</h1><p>Vraćamo se uskoro, hvala.</p>') },
  ],
])('%s in place of a page', (_, routes) => {
  test('is forgotten if the page comes back', async () => {
    const m = await crawled();
    Object.assign(m.site.routes, routes);
    await m.run();
    expect([m.pages(), m.reasons()]).toEqual([m.before, { '/docs/pb': 'error-page' }]);
    m.site.routes['/docs/pb'] = m.whole;
    expect((await m.run()).changes.unchanged).toHaveLength(NAMES.length + 1);
  });

  test('is taken by the next update that finds the same', async () => {
    const m = await crawled();
    Object.assign(m.site.routes, routes);
    for (let run = 0; run < 2; run++) await m.run();
    expect([m.reasons(), Object.values(m.pages()).join()]).toEqual([{}, expect.not.stringContaining('# pb\n')]);
  });
});

describe.each([
  ['a counter', (n) => `<p>Diese Seite wurde ${900 + n} mal gelesen.</p>`],
  ['a clock with its date', (_, now) => `<p>Served on ${new Date(now).toUTCString()} by the second kiln.</p>`],
  ['an id in a table', (n) => `<table><tr><th>Field<th>Sample<tr><td>trace<td>${madeUp(`${n}`)}</table>`],
  ['a token in an address', (n) => `<p>Ask <a href="https://help.test/new?case=${n}">the workshop</a>.</p>`],
])('a page with %s', (_, restless) => {
  function restlessSite(list) {
    const state = { replies: 0, cone: 6 };
    const page = (name) => (request, response) =>
      answer(
        doc(name, { body: `<p>Fire ${name} to cone ${state.cone}.</p>${restless(state.replies++, request.at)}` }),
        request,
        response,
      );
    return [
      simulate({
        '/docs/': doc('Home', { links: list }),
        ...Object.fromEntries(list.map((name) => [`/docs/${name}`, page(name)])),
      }),
      state,
    ];
  }

  test('settles, also on another day, and a changed number beside it is still taken', async () => {
    const [m, state] = restlessSite(['a']);
    await m.run();
    const before = m.pages();
    m.clock.skip(40 * 86_400_000);
    expect([(await m.run()).changes.changed, m.pages()]).toEqual([[], before]);
    state.cone = 7;
    await m.run();
    expect(m.pages()['a.md']).toContain('cone 7');
  });

  test('costs few more requests when every page has it', async () => {
    const [m] = restlessSite(NAMES);
    await m.run();
    const first = m.site.requests.splice(0).length;
    expect((await m.run()).changes.changed).toEqual([]);
    expect(m.site.requests.length).toBeLessThanOrEqual(first + 5);
  });
});

test('an edit beside a clock is taken', async () => {
  let limit = 100;
  const row = ({ at }) =>
    `<table><tr><th>Job<th>Limit<th>At<tr><td>Export<td>${limit}<td>${new Date(at).toISOString().slice(11, 19)}</table>`;
  const m = await crawled({
    '/docs/': (request, response) => answer(doc('Home', { body: row(request) }), request, response),
  });
  limit = 500;
  await m.run();
  expect(m.pages()['index.md']).toContain('500');
});

test('a page that breaks off in both replies keeps its stored version', async () => {
  const m = await crawled();
  m.site.routes['/docs/pb'] = m.whole.slice(0, m.whole.lastIndexOf('<p>') + 45);
  await m.run();
  expect([m.pages(), m.reasons()]).toEqual([m.before, { '/docs/pb': 'error-page' }]);
});

test('a random article on each private page does not pass for the end of the login', async () => {
  let replies = 0;
  const page = (name) => (request, response) =>
    answer(
      chapter(name).replace('</main>', `${/<p>.*<\/p>/s.exec(chapter(`box ${replies++}`))[0]}</main>`),
      request,
      response,
    );
  const m = simulate(
    behindLogin({ '/docs/': chapter('Home', { menu: ['a', 'b'] }), '/docs/a': page('a'), '/docs/b': page('b') }),
  );
  expect((await m.run(SIGNED_IN)).pages).toHaveLength(3);
});

test('a small first crawl that loses its connection is not complete, and resumes', async () => {
  const m = simulate(manual(NAMES.slice(0, 4)));
  let left = 2;
  m.site.latency = (url) => {
    if (/docs\/p/.test(url) ? left-- <= 0 : left < 0) throw new TypeError('fetch failed');
    return 1;
  };
  await expect(m.run()).rejects.toThrow(/stopped serving/);
  left = Infinity;
  expect((await m.run()).pages).toHaveLength(5);
});

describe('in a manual of two chapters', () => {
  const bodies = ['a', 'b'].map((name) => /<main>(.*)<\/main>/s.exec(chapter(name))[1]);
  const pathsWith = async (path, route) => {
    const m = simulate({
      '/docs/': doc('Home', { links: ['a', 'b', path] }),
      ...chaptersAt('/docs/', ['a', 'b']),
      [`/docs/${path}`]: route,
    });
    await m.run();
    return m.paths();
  };

  test.each([
    ['gesamt', layout(`<h1>Das ganze Handbuch</h1>${bodies.join('')}`)],
    ['tools/wszystko.txt', text(bodies.join('\n').replace(/<[^>]+>/g, '\n'))],
  ])('%s is not stored, since it only repeats them', async (path, route) => {
    expect(await pathsWith(path, route)).toEqual(['a.md', 'b.md', 'index.md']);
  });

  test('a chapter that includes both and adds a paragraph is stored', async () => {
    const own = /<p>.*?<\/p>/.exec(chapter('own'))[0];
    expect(await pathsWith('both', layout(`<h1>Both</h1>${bodies.join('')}${own}`))).toContain('both.md');
  });
});
