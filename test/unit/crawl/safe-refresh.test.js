import { describe, expect, test } from 'vitest';
import { doc, layout, moved, names, reply, text } from '../../support/site.js';
import { chapter, chaptersAt } from '../support/chapters.js';
import { simulate } from '../support/simulation.js';

const CHAPTERS = names(12);
const HIT = CHAPTERS.slice(0, 4);
const home = (menu) => chapter('Home', { menu });

async function crawled(routes = {}, settings) {
  const sim = simulate({ '/docs/': home(CHAPTERS), ...chaptersAt('/docs/', CHAPTERS), ...routes });
  await sim.run(settings);
  const change = (list, route) => list.forEach((name) => (sim.site.routes[`/docs/${name}`] = route(name)));
  return { ...sim, change, before: sim.pages() };
}

const withoutMenu = ({ change }) => change([''], () => home([]));

describe('promise 3: a change to many pages at once waits for the word of the user', () => {
  test.each([
    [
      'lose their text',
      ({ change }) => change(HIT, (name) => layout(`<h1>${name}</h1><p>Sisältöä ei voitu ladata.</p>`)),
    ],
    [
      'become alike',
      ({ change }) => change(HIT, (name) => chapter('Notice').replace('</main>', `<p>Ref ${name}</p></main>`)),
    ],
    [
      'change their type',
      ({ change }) => change(HIT, (name) => text(chapter(name).replace(/<.*?>/g, '\n'), 'text/plain')),
    ],
    ['lead to one address', ({ change }) => change(HIT, () => moved('/docs/'))],
    ['lead out of the section', ({ change }) => change(HIT, () => moved('/status', 301))],
    ['stop being linked', withoutMenu],
    ['are mostly not found', ({ change }) => change(CHAPTERS.slice(2), () => reply('', 404))],
  ])('pages that %s', async (_name, spoil) => {
    const sim = await crawled();
    spoil(sim);
    for (let attempt = 0; attempt < 2; attempt++) {
      const { complete, notices } = await sim.run();
      expect(sim.pages()).toEqual(sim.before);
      expect([complete, sim.reasons()['/docs/p3']]).toEqual([false, 'held-back']);
      expect(notices[0]).toMatch(/^Held back: .*--accept-changes/);
    }
    const { complete } = await sim.run({ options: { acceptChanges: true } });
    expect(complete).toBe(true);
    expect(sim.pages()['p3.md']).not.toBe(sim.before['p3.md']);
    expect((await sim.run()).complete, 'and it is asked only once').toBe(true);
  });

  test('an edit beside the outage is taken, and the hold ends with the outage', async () => {
    const sim = await crawled();
    sim.change([''], () => home(['p0']));
    sim.change(['p0'], (name) => chapter(name, { paragraphs: 4 }));
    expect((await sim.run()).changes).toMatchObject({ changed: [expect.stringMatching(/p0$/)], removed: [] });
    sim.change([''], () => home(CHAPTERS));
    expect(await sim.run()).toMatchObject({ complete: true, problems: [], notices: [] });
  });
});

describe('a real change needs no word', () => {
  const KEPT = CHAPTERS.slice(4);
  const unlink = ({ change }) => change([''], () => home(KEPT));
  test.each([
    ['pages are rewritten', ({ change }) => change(CHAPTERS, (name) => chapter(name, { edition: 2 })), 13],
    ['pages are removed', (sim) => (unlink(sim), sim.change(HIT, () => reply('', 404))), 9],
    [
      'pages move, each to its own place',
      (sim) => (unlink(sim), sim.change(HIT, (name) => moved(`/old/${name}`, 301))),
      9,
    ],
    ['one page is no longer linked', ({ change }) => change([''], () => home(CHAPTERS.slice(1))), 12],
    [
      'pages are merged into one that has their text',
      ({ change }) => {
        change(HIT, () => moved('/docs/p4', 301));
        change(['p4'], () =>
          layout([...HIT, 'p4'].map((name) => /<main>(.*)<\/main>/.exec(chapter(name))[1]).join('')),
        );
      },
      9,
    ],
  ])('%s', async (_name, edit, pages) => {
    const sim = await crawled();
    edit(sim);
    expect((await sim.run()).complete).toBe(true);
    expect(sim.paths()).toHaveLength(pages);
  });

  test('a short page is edited into the words of an outage', async () => {
    const sim = await crawled({ '/docs/p0': layout('<h1>Opening hours</h1><p>We fire on Mondays.</p>') });
    sim.change(['p0'], () => layout('<h1>Maintenance</h1><p>The kiln is temporarily unavailable in May.</p>'));
    await sim.run();
    expect(sim.pages()['p0.md']).toContain('in May');
  });
});

describe('an interrupted refresh', () => {
  async function interrupted() {
    const sim = await crawled();
    const stop = new AbortController();
    sim.site.gate = ({ url }) => void (url === '/docs/p6' && stop.abort());
    await expect(sim.run({ concurrency: 1, options: { signal: stop.signal } })).rejects.toMatchObject({
      code: 'stopped',
    });
    sim.site.gate = undefined;
    sim.change(['p0'], (name) => chapter(name, { edition: 2 }));
    const notices = () => sim.events.filter((event) => event.type === 'notice').map((event) => event.message);
    return { ...sim, notices };
  }

  test('resumes soon after, and says so', async () => {
    const { run, notices } = await interrupted();
    expect((await run()).changes.changed).toEqual([]);
    expect(notices()).toEqual([
      expect.stringMatching(/^Resuming the crawl that began at .* UTC, which had read \d+ pages/),
    ]);
  });

  test('starts anew a day later', async () => {
    const { run, notices, clock } = await interrupted();
    clock.skip(24 * 3_600_000);
    expect((await run()).changes.changed).toHaveLength(1);
    expect(notices()).toEqual([]);
  });
});

test('promise 4: new validators, tokens and signatures around the same text change no file', async () => {
  let serial = 1e9;
  const noisy = (request, response) => {
    const token = `t${++serial}x`;
    const body = `<p><img alt="Shelves" src="/img/a.png?w=40&X-Amz-Date=${serial}&X-Amz-Expires=300&X-Amz-Signature=${token}"></p>`;
    const page = doc('p0', { body, links: [`p1?visit=${token}`, `p2?visit=${token}`, 'gone'] });
    reply(page, 200, { etag: `"${token}"` })(request, response);
  };
  const { run, files, clock, site } = await crawled({ '/docs/p0': noisy }, { frontmatter: 'full' });
  const { '_changes.json': _added, ...before } = files();
  for (let refresh = 0; refresh < 2; refresh++) {
    clock.skip(48 * 3_600_000);
    await run({ frontmatter: 'full' });
    expect(files()).toMatchObject(before);
  }
  const sent = site.asked(/p0/).flatMap(({ headers }) => headers['if-none-match'] ?? []);
  expect(new Set(sent).size, 'the newest validator is the one that is sent').toBe(2);
});

test("an image host's 429 fails the image, not the crawl", async () => {
  const body = '<p><img alt="Shelves" src="/img/a.png"></p>';
  const routes = { '/docs/p0': doc('p0', { body }), '/img/a.png': reply('', 429, { 'retry-after': '86400' }) };
  const { paths, files } = await crawled(routes, { images: true });
  expect(paths()).toHaveLength(13);
  expect(files()['_manifest.json']).toContain('Image not stored');
});

describe('an outage is not mistaken for a change', () => {
  test('unlinked pages that each lead to a sign-in form have not moved', async () => {
    const sim = await crawled();
    sim.change([''], () => home(CHAPTERS.slice(4)));
    sim.change(HIT, (name) => moved(`/sso/start?next=${name}`));
    expect((await sim.run()).complete).toBe(false);
    expect(sim.pages()).toEqual(sim.before);
  });

  test('a third of the pages are not found while the menu still links to them', async () => {
    const sim = await crawled();
    sim.change(HIT, () => reply('', 404));
    await sim.run();
    expect([sim.pages(), sim.reasons()['/docs/p0']]).toEqual([sim.before, 'held-back']);
  });

  test('a new pattern that leaves out no stored page does not excuse a missing menu', async () => {
    const sim = await crawled();
    withoutMenu(sim);
    await sim.run({ exclude: ['/drafts/'] });
    expect(sim.pages()).toEqual(sim.before);
  });
});
