// Whatever the order and timing of a site's replies, the corpus is the same.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layout, moved, reply, text } from '../../support/site.js';
import { chapter } from '../support/chapters.js';
import { simulate } from '../support/simulation.js';

const FUZZ = { seed: 25, numRuns: Number(process.env.FUZZ_RUNS ?? 2000) / 100 };
const FORM = '<form><input type="password" name="p"><button>Ingia</button></form>';
const WALLS = [
  reply('', 401),
  moved('/karibu'),
  layout(`<h1>Karibu</h1>${FORM}`),
  layout('<h1>Subiri kidogo</h1><p>Tunakagua kivinjari chako kabla ya kuendelea.</p>'),
];

const ROUTES = {
  full: (name, menu) => chapter(name, { menu }),
  short: (name, menu) => layout(`<h1>Note ${name}</h1><p>A line on ${name}.</p>`, { menu }),
  copy: (_name, menu) => chapter('Shared', { menu }),
  redirect: (_name, [target = '']) => moved(`/docs/${target}`, 301),
  missing: () => reply('', 404),
  forbidden: () => reply('', 403),
  closed: () => reply('', 401),
  away: () => moved('/shop'),
  download: () => text('PK\x03\x04', 'application/zip'),
};

const nameOf = (at) => `topic-${'abcdefghijklmnopqrstuvwxyz'[at]}`;
const kinds = fc.oneof({ weight: 2, arbitrary: fc.constant('full') }, fc.constantFrom(...Object.keys(ROUTES)));
const sites = fc.array(fc.record({ kind: kinds, links: fc.array(fc.nat(), { minLength: 1, maxLength: 4 }) }), {
  minLength: 8,
  maxLength: 20,
});
const timings = fc.record({
  latencies: fc.array(fc.nat(300), { minLength: 5, maxLength: 23 }),
  concurrency: fc.integer({ min: 1, max: 10 }),
});
const ONE_AT_A_TIME = { latencies: [0], concurrency: 1 };

function routesOf(pages) {
  const own = pages.map(({ kind, links }, at) => {
    const menu = links.map((link) => nameOf(link % pages.length));
    return [`/docs/${nameOf(at)}`, ROUTES[kind](nameOf(at), menu)];
  });
  return { '/docs/': chapter('Home', { menu: [0, 1, 2].map(nameOf) }), ...Object.fromEntries(own) };
}

function crawler(routes, { latencies, concurrency }) {
  const sim = simulate(routes);
  let turn = 0;
  sim.site.latency = () => latencies[turn++ % latencies.length];
  return {
    site: sim.site,
    /** Every file, without the dates and the one setting that differ; or why there are none. */
    async crawl() {
      const error = await sim.run({ concurrency }).then(
        () => undefined,
        (error) => error,
      );
      if (error) return error.code;
      const plain = (file) => file.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z|"concurrency": \d+/g, '');
      return Object.fromEntries(Object.entries(sim.files()).map(([path, file]) => [path, plain(file)]));
    },
  };
}

test('a crawl, and a refresh after the site has changed, give the same files', async () => {
  async function crawlTwice(before, after, timing) {
    const { site, crawl } = crawler(routesOf(before), timing);
    const first = await crawl();
    site.routes = routesOf(before.map((page, at) => (at % 3 ? page : (after[at] ?? page))));
    return [first, await crawl()];
  }
  await fc.assert(
    fc.asyncProperty(sites, sites, timings, async (before, after, timing) => {
      expect(await crawlTwice(before, after, timing)).toEqual(await crawlTwice(before, after, ONE_AT_A_TIME));
    }),
    FUZZ,
  );
});

const names = Array.from({ length: 12 }, (_, at) => nameOf(at));
const chapters = Object.fromEntries(names.map((name) => [`/docs/${name}`, chapter(name)]));
const routes = { '/docs/': chapter('Home', { menu: names }), ...chapters };

test('a wall that comes up at any page, the last included, stops the crawl and leaves no trace', async () => {
  const whole = await crawler(routes, ONE_AT_A_TIME).crawl();
  const served = fc.oneof(fc.constant(names.length - 1), fc.nat(names.length - 1));
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...WALLS), served, timings, async (wall, pagesServed, timing) => {
      const { site, crawl } = crawler(routes, timing);
      site.gate = () => (site.asked(/topic/).length > pagesServed ? wall : undefined);
      expect(await crawl()).toBe('login');
      site.gate = undefined;
      expect(await crawl()).toEqual(whole);
    }),
    { ...FUZZ, numRuns: FUZZ.numRuns * 2 },
  );
});

test('a wall that comes and goes before the last page leaves no trace', async () => {
  const { site, crawl } = crawler(routes, ONE_AT_A_TIME);
  site.gate = () => ([3, 4].includes(site.asked(/topic/).length) ? WALLS.at(-1) : undefined);
  expect(await crawl()).toEqual(await crawler(routes, ONE_AT_A_TIME).crawl());
});
