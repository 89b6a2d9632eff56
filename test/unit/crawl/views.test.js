import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { storedPatterns } from '../../../src/engine/corpus/stored-patterns.ts';
import { fitsPattern, PageNames, urlPartsOf } from '../../../src/engine/url/address-patterns.ts';
import { proposeScope } from '../../../src/engine/url/propose-scope.ts';
import { SAMPLES } from '../../support/office.js';
import { book } from '../../support/pdf.js';
import { layout, reply, tagged, text } from '../../support/site.js';
import { chapter, chaptersAt } from '../support/chapters.js';
import { ORIGIN, simulate } from '../support/simulation.js';

const TOPICS = ['clay', 'glaze', 'kiln', 'slip', 'wheel', 'history'];
const FILES = TOPICS.map((name) => `${name}.md`).sort();
const KEY = '9f2c41d07be35a68c1d4';

/** A wiki whose pages link to each other and to their views. `at` writes the address of a page, or of a view of it. */
function wiki(at, { edit, past, print, old }, start = at('clay')) {
  const routes = {};
  for (const name of TOPICS) {
    const tools = [edit, past, print].map((view) => [at(name, view), 'Työkalu']);
    const menu = [...TOPICS.map((other) => [at(other), other]), ...tools, '/w/muutokset'];
    const revisions = [1, 2].map((number) => at(name, old + number));
    routes[at(name)] = chapter(name, { menu });
    routes[at(name, edit)] = layout(
      `<h1>${name}</h1><form method="post"><textarea></textarea><button>Tallenna</button></form><p>Kirjoita teksti ja paina nappia.</p>`,
    );
    routes[at(name, past)] = layout(
      `<h1>${name}</h1>${revisions.map((url) => `<p><a href="${url}">${url}</a></p>`).join('')}`,
    );
    routes[at(name, print)] = chapter(name, { title: 'Tulostus' }).replace('</main>', '<p>Tulostettu.</p></main>');
    for (const url of revisions) routes[url] = chapter(name, { edition: url });
  }
  routes['/w/muutokset'] = layout(
    `<h1>Muutokset</h1>${[...TOPICS, 'orphan'].map((name) => `<p><a href="${at(name)}">${name}</a> eilen</p>`).join('')}`,
  );
  routes[at('orphan')] = chapter('orphan', { menu: [edit, past].map((view) => at('orphan', view)) });
  return simulate(routes, start);
}

const below = (name, view) => `/w/${name}${view ? `/${view}` : ''}`;
const ENGLISH = { edit: 'edit', past: 'history', print: 'print', old: '' };
const FINNISH = { edit: 'muokkaa', past: 'versiot', print: 'tulosta', old: '' };

describe('a wiki of no known program', () => {
  test.each([
    ['below each page', below, ENGLISH],
    ['below each page, in words that say nothing', below, FINNISH],
    ['in a parameter', (name, view) => `/w/${name}${view ? `?tila=${view}` : ''}`, FINNISH],
    [
      'in the query that names the page',
      (name, view) => `/w/sivu.cgi?nimi=${name}${view ? `&tila=${view}` : ''}`,
      FINNISH,
    ],
    ['before the page', (name, view) => `/w/${view ? `${view}/` : ''}${name}`, FINNISH],
  ])('gives its pages alone, with its views %s', async (_name, at, words) => {
    const sim = wiki(at, words);
    const corpus = await sim.run();
    expect(sim.short(corpus.scope)).toBe('/w/');
    expect(sim.paths()).toEqual([...FILES, 'orphan.md'].sort());
    expect(new Set(corpus.problems.map(({ reason }) => reason))).toEqual(new Set(['view']));
    expect(new Set(corpus.problems.map(({ like }) => like)).size).toBe(4);
    expect(sim.site.asked(/\d$/), 'old revisions').toEqual([]);
    const before = sim.files();
    await sim.run();
    expect({ ...sim.files(), '_changes.json': '' }).toEqual({ ...before, '_changes.json': '' });
  });

  test('is not asked for its editor, and only for samples of its other views', async () => {
    const sim = wiki(below, ENGLISH);
    await sim.run();
    expect(sim.site.asked(/edit/)).toEqual([]);
    expect(sim.site.asked(/\/print$/)).toHaveLength(2);
  });

  test('is known by an editor outside the section too', async () => {
    const page = (name) => chapter(name, { menu: [...TOPICS, './Special:Tokens', `/cgi?page=${name}&do=edit`] });
    const sim = simulate(Object.fromEntries(TOPICS.map((name) => [`/w/${name}`, page(name)])), '/w/clay');
    await sim.run();
    expect([sim.paths(), sim.reasons(), sim.site.asked(/Special/)]).toEqual([
      FILES,
      { '/w/Special:Tokens': 'view' },
      [],
    ]);
  });

  test('has its attachments stored beside their page', async () => {
    const sim = wiki(below, ENGLISH);
    const links = ['chart.pdf', 'mix.yaml'].map((file) => `<a href="/files/7/${file}">${file}</a>`).join(' and ');
    sim.site.routes['/w/glaze'] = sim.site.routes['/w/glaze'].replace('</main>', `<p>Use ${links}.</p></main>`);
    Object.assign(sim.site.routes, {
      '/files/7/chart.pdf': text('%PDF-1.4', 'application/pdf'),
      '/files/7/mix.yaml': text('frit: 20\n'),
    });
    await sim.run();
    expect(sim.files()['glaze.md']).toContain('[chart.pdf](glaze/chart.pdf) and [mix.yaml](glaze/mix.yaml.md)');
    expect(sim.files()['glaze/chart.pdf']).toBe('%PDF-1.4');
  });

  test.each(Object.keys(SAMPLES))('has an attached %s read too', async (name) => {
    const sim = wiki(below, ENGLISH);
    sim.site.routes['/w/glaze'] = sim.site.routes['/w/glaze'].replace(
      '</main>',
      `<a href="/files/7/${name}">It</a></main>`,
    );
    sim.site.routes[`/files/7/${name}`] = text(SAMPLES[name][0], 'application/octet-stream');
    await sim.run();
    expect(sim.files()[`glaze/${name}.md`]).toContain(SAMPLES[name][1]);
  });

  test('has an attached PDF read too, at the cost of one request', async () => {
    const sim = wiki(below, ENGLISH);
    const link = '<p>Use <a href="/files/7/kiln.pdf">the book</a>.</p></main>';
    sim.site.routes['/w/glaze'] = sim.site.routes['/w/glaze'].replace('</main>', link);
    sim.site.routes['/files/7/kiln.pdf'] = text(book(['Clay', 'Heat']), 'application/pdf');
    const first = await sim.run();
    const attached = Object.keys(sim.files()).filter((path) => path.startsWith('glaze/'));
    expect(attached).toEqual(['glaze/kiln.pdf.md', 'glaze/kiln/clay.md', 'glaze/kiln/heat.md', 'glaze/kiln.pdf']);
    expect(sim.files()['glaze.md']).toContain('[the book](glaze/kiln.pdf.md)');
    expect([sim.site.asked(/kiln.pdf/).length, first.notices.join()]).toEqual([1, expect.not.stringContaining('PDF')]);
    expect((await sim.run()).changes.unchanged).toHaveLength(first.pages.length);
  });

  test('keeps its views out when they fail during a refresh', async () => {
    const sim = wiki(below, FINNISH);
    await sim.run();
    const reasons = sim.reasons();
    sim.site.gate = ({ url }) => (/versiot|tulosta|muokkaa/.test(url) ? reply('', 404) : undefined);
    await sim.run();
    expect(sim.reasons()).toEqual(reasons);
  });

  test('gives a kind that the user takes, and loses it again when it is dropped', async () => {
    const sim = wiki(below, ENGLISH);
    await sim.run();
    const corpus = await sim.run({ kinds: { '*/print': 'take' } });
    expect(sim.paths()).toContain('kiln/print.md');
    expect(storedPatterns(corpus.pages, corpus.scope)).toEqual([{ kind: '*/print', count: 6 }]);
    expect((await sim.run({ kinds: { '*/print': 'drop' } })).changes.removed).toHaveLength(6);
  });
});

describe('a manual with the same pages below each', () => {
  test.each([
    ['/docs/', ['usage', 'style']],
    ['/docs/', ['list', 'edit', 'history']],
    ['/docs/', ['edit', 'rename']],
  ])('in %s keeps %j', async (top, tabs) => {
    const routes = { [top]: chapter('Home', { menu: TOPICS }) };
    for (const name of TOPICS) {
      const own = tabs.map((tab) => `${name}/${tab}`);
      Object.assign(routes, { [top + name]: chapter(name, { menu: own }) }, chaptersAt(top, own));
    }
    const sim = simulate(routes, top);
    await sim.run();
    expect([sim.paths().length, sim.reasons()]).toEqual([1 + TOPICS.length * (1 + tabs.length), {}]);
    expect(sim.site.asked(new RegExp(`/clay/${tabs[0]}`))).toHaveLength(1);
  });
});

test('the same prose around the code of another language is a page, beside views', async () => {
  const page = (name, code) =>
    chapter(name, { menu: [...TOPICS, `${name}?lang=go`, `${name}/edit`, `${name}/print`] }).replace(
      '</main>',
      `<pre>${code}</pre></main>`,
    );
  const routes = TOPICS.flatMap((name) => [
    [`/w/${name}`, page(name, 'curl /fire')],
    [`/w/${name}/print`, page(name, 'curl /fire')],
    [`/w/${name}?lang=go`, page(name, 'kiln.Fire()')],
  ]);
  const sim = simulate(Object.fromEntries(routes), '/w/clay');
  await sim.run();
  expect(sim.paths()).toEqual([...FILES, ...TOPICS.map((name) => `${name}--lang=go.md`)].sort());
});

test.each([
  ['/p/wiki/Clay', ['Clay/edit', 'Clay/history', 'Clay/3', 'Clay.pdf'], '/p/wiki/'],
  ['/wiki/Clay/Wedging', ['Wedging/edit', 'Drying'], '/wiki/'],
  ['/spaces/ST/pages/98349/Clay', ['../98356/Glaze'], '/spaces/ST/pages/'],
  ['/pages/42/Clay', ['tulosta', '../43/Glaze', '../44/Kiln'], '/pages/'],
  ['/docs/16/clay', ['glaze', '../15/notes'], '/docs/16/'],
  ['/docs/16/clay', ['../15/clay'], '/docs/16/'],
])('from %s with the links %j, the section is %s', (page, links, scope) => {
  const urls = links.map((link) => ({ url: new URL(link, ORIGIN + page).href }));
  expect(proposeScope(ORIGIN + page, urls)).toBe(ORIGIN + scope);
});

test('an address is of each kind that is given for it', () => {
  const piece = fc.constantFrom('a', 'b c', '7', 'x.y', "it's", 'é', '', '(', '*', 'a=');
  const parts = fc
    .tuple(fc.array(piece, { maxLength: 3 }), fc.array(fc.tuple(piece, piece), { maxLength: 2 }))
    .map(([path, query]) => urlPartsOf(`${ORIGIN}/w/${path.join('/')}?${new URLSearchParams(query)}`, `${ORIGIN}/w/`));
  fc.assert(
    fc.property(parts, parts, (page, link) =>
      (new PageNames().add('page', page).parentOf(link)?.patterns ?? []).every((kind) => fitsPattern(link, kind)),
    ),
    { seed: 1, numRuns: 3000 },
  );
});

describe("promise 6: the user's keys", () => {
  const withLinks = (html) => chapter('Home', { menu: ['a'] }).replace('</main>', `${html}</main>`);

  test('are cut from links, their text, the manifest and file names, and never from code', async () => {
    const feed = `${ORIGIN}/news.atom?key=${KEY}`;
    const sim = simulate({
      '/docs/': withLinks(
        `<p>Follow <a href="${feed}">${feed}</a> or <a href="feed?format=rss&rss_token=${KEY}">the feed</a>, read
        <a href="b?access_key=${KEY}">on</a> and <a href="a?sectok=x1">watch</a>.</p><pre>curl "/v1?key=${KEY}0"</pre>`,
      ),
      '/docs/feed': text(
        `<?xml version="1.0"?><rss><link>/docs/feed?rss_token=${KEY}</link></rss>`,
        'application/rss+xml',
      ),
      ...chaptersAt('/docs/', ['a', 'b']),
    });
    await sim.run();
    expect(sim.paths()).toEqual(['a.md', 'b.md', 'index.md']);
    expect(sim.files()['index.md']).toContain(`curl "/v1?key=${KEY}0"`);
    expect(JSON.stringify(sim.files()).replace(`${KEY}0`, '')).not.toMatch(new RegExp(`${KEY}|x1`));
    expect(sim.reasons()['/docs/feed?format=rss']).toBe('not-a-page');
  });

  test('are cut where pages open only with them, and a refresh still reaches those pages', async () => {
    const links = ['b', 'c'].map((name) => `${name}?token=${KEY}`);
    const back = `<a href="/enter?next=${encodeURIComponent(`/docs/${links[0]}`)}">back</a>`;
    const home = withLinks(`<p>Go ${back} or ${links.map((url) => `<a href="${url}">on</a>`).join(' and ')}.</p>`);
    const sim = simulate({
      '/docs/': tagged(home, '"1"'),
      ...chaptersAt('/docs/', ['a']),
      ['/docs/' + links[0]]: chapter('b'),
      ['/docs/' + links[1]]: chapter('c'),
    });
    for (let run = 0; run < 2; run++) {
      expect((await sim.run()).problems).toEqual([]);
      expect(sim.paths()).toEqual(['a.md', 'b.md', 'c.md', 'index.md']);
    }
    expect(JSON.stringify(sim.files())).not.toContain(KEY);
  });

  test("are not a key that chooses a page, one that names a thing, or an author's key to another site", async () => {
    const kept = [`https://sheets.test/open?key=${KEY}`, `${ORIGIN}/options?key=max_retries_for_http2`];
    const chosen = [`${KEY}a`, `${KEY}b`].map((key) => `view?key=${key}`);
    const sim = simulate({
      '/docs/': withLinks([...kept, ...chosen].map((url) => `<p>See <a href="${url}">this</a> too.</p>`).join('')),
      ...chaptersAt('/docs/', ['a', 'view', ...chosen]),
    });
    await sim.run();
    for (const url of kept) expect(sim.files()['index.md']).toContain(url);
    expect(sim.paths()).toHaveLength(4);
  });
});
