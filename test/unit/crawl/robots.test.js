import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Robots } from '../../../src/engine/load/robots.ts';

const SITE = 'https://site.test';

const robotsOf = (text, status = 200) =>
  new Robots(async () => ({ status, bytes: Buffer.from(text) }), { setCrawlDelay() {} }, false);

test.each([
  ['/*?filter[', '/docs/?filter[tag]=a', false],
  ['/*?filter%5B', '/docs/?filter[tag]=a', false],
  ['/a|b', '/a|b', false],
  ["/*?q='", "/docs/?q='a'", false],
  ['/wiki/Special:', '/wiki/Special%3ASearch', false],
  ['/a-%2A.html', '/a-*.html', false],
  ['/a-%2A.html', '/a-b.html', true],
  ['/a-%24', '/a-$', false],
  ['/$metadata', '/$metadata', false],
  ['/*.pdf$ # papers', '/a.pdf', false],
  ['/*.pdf$', '/a.pdf?page=2', true],
  ['/ツ', '/%e3%83%84', false],
  ['/a/b', '/a%2Fb', true],
])('Disallow: %s allows %s: %s', async (rule, path, allowed) => {
  expect(await robotsOf(`\ufeffUser-agent: *\r\nDisallow: ${rule}`).allows(SITE + path)).toBe(allowed);
});

test.each([
  ['a sitemap does not end a group', 'User-agent: Offprint\nSitemap: /map.xml\nUser-agent: b\nDisallow: /', false],
  ['an unknown line does not end a group', 'User-agent: *\nContent-Signal: x\nUser-agent: b\nDisallow: /', false],
  ['a delay is the whole of its group', 'User-agent: *\nCrawl-delay: 1\n\nUser-agent: b\nDisallow: /', true],
  ['a last group without rules allows all', 'User-agent: *\nDisallow: /\n\nUser-agent: Offprint\n', true],
  [
    'a rule that the size limit cuts is dropped',
    `${'User-agent: *\n#'.padEnd(2 ** 19 - 12)}\nDisallow: /private`,
    true,
  ],
])('%s', async (_name, text, allowed) => {
  expect(await robotsOf(text).allows(`${SITE}/docs/`)).toBe(allowed);
});

test('a rule covers the same addresses however either of them is spelled', { timeout: 600_000 }, async () => {
  // `/` and `?` differ from their escapes, and `.` would make segments that a URL resolves.
  const letters = fc.array(fc.constantFrom(...'aB7-_~:@!&+,;=[]|^`{}()\'"<>*$%# éツ😀'), { maxLength: 4 });
  const escaped = (letter) => Buffer.from(letter).toString('hex').replace(/../g, '%$&');
  const forms = [(letter) => letter, escaped, (letter) => escaped(letter).toUpperCase()];
  const ways = fc.infiniteStream(fc.constantFrom(...forms));
  const spell = (path, way, syntax) =>
    path.map((letter) => (syntax.includes(letter) ? escaped : way.next().value)(letter)).join('');
  await fc.assert(
    fc.asyncProperty(letters, letters, fc.boolean(), fc.boolean(), ways, async (rule, rest, shares, ends, way) => {
      const path = shares ? [...rule, ...rest] : rest;
      const covered = ends ? path.join('') === rule.join('') : path.join('').startsWith(rule.join(''));
      const robots = robotsOf(`User-agent: *\nDisallow: /x${spell(rule, way, '*$%# ')}${ends ? '$' : ''}`);
      expect(await robots.allows(`${SITE}/x${spell(path, way, '%# ')}`)).toBe(!covered);
    }),
    { seed: 5, numRuns: Number(process.env.FUZZ_RUNS ?? 300) },
  );
});

test('sitemaps are named as they are written, wherever they stand', async () => {
  const robots = robotsOf(`Sitemap: ${SITE}/a.xml?p=1\nUser-agent: *\nsitemap : ${SITE}/b.xml # news\nDisallow:`);
  expect(await robots.sitemaps(SITE)).toEqual([`${SITE}/a.xml?p=1`, `${SITE}/b.xml`]);
});

test('every 5xx forbids the crawl, and a 404 allows it', async () => {
  await expect(robotsOf('', 501).allows(SITE)).rejects.toThrow(/HTTP 501/);
  expect(await robotsOf('', 404).allows(SITE)).toBe(true);
});
