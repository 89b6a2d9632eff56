import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLlmsTxt } from '../../../src/engine/sources/llms-links.ts';
import { parseSitemap } from '../../../src/engine/sources/linked/sitemap.ts';

const FUZZ = { seed: 5, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
const soup = (...pieces) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary', maxLength: 3 })), { size: 'medium' })
    .map((parts) => parts.join(''));

test('llms.txt gives its links and its bare URLs, once each', () => {
  const text =
    '\ufeff# Kiln\r\n- [A](a.md): see https://site.test/b_(c), (https://site.test/d).\r\n- [Again](a.md) ![Logo](logo.png) [Mail](mailto:a@site.test)';
  expect(parseLlmsTxt(text, 'https://site.test/llms.txt').map((link) => link.url)).toEqual(
    ['a.md', 'b_(c)', 'd'].map((path) => `https://site.test/${path}`),
  );
});

test('any llms.txt gives only web addresses, and a good link before the noise is kept', { timeout: 600_000 }, () => {
  const noise = soup(
    '[',
    ']',
    '(',
    ')',
    '](',
    '<',
    '>',
    '`',
    '```',
    '\n',
    '- ',
    '\\',
    'https://',
    'site.test',
    ':',
    '%',
    ' ',
    '![',
  );
  fc.assert(
    fc.property(noise, (text) => {
      const urls = parseLlmsTxt(`- [Good](/good)\n\n${text}`, 'https://site.test/llms.txt').map((link) => link.url);
      expect(urls[0]).toBe('https://site.test/good');
      expect(urls.filter((url) => !/^https?:$/.test(new URL(url).protocol))).toEqual([]);
    }),
    FUZZ,
  );
});

test('a sitemap keeps what it listed before it breaks off into noise', { timeout: 600_000 }, async () => {
  const noise = soup(
    '<url>',
    '</url>',
    '<loc>',
    '</loc>',
    '<![CDATA[',
    ']]>',
    '&amp;',
    '&#',
    '<!--',
    '<!DOCTYPE x [',
    '<',
    '>',
  );
  await fc.assert(
    fc.asyncProperty(noise, async (text) => {
      const xml = `<s:urlset><s:url><s:loc> https://site.test/?a&amp;b </s:loc><image:image><image:loc>x</image:loc></image:image></s:url>${text}`;
      expect((await parseSitemap(Buffer.from(xml))).pages[0]).toBe('https://site.test/?a&b');
    }),
    FUZZ,
  );
});

test.each([
  ['RSS', '<rss><channel><link>/home</link><item><title>A</title><link> /a?x&amp;y </link></item></channel></rss>'],
  [
    'Atom',
    '<feed><link href="/home"/><entry><link rel="edit" href="/edit"/><link href="/a?x&amp;y"/><id>1</id></entry></feed>',
  ],
])('a sitemap in %s lists the pages of its entries', async (_format, xml) => {
  expect((await parseSitemap(Buffer.from(xml))).pages).toEqual(['/a?x&y']);
});

test('a sitemap past its limits is cut or refused', async () => {
  const many = await parseSitemap(
    Buffer.from(`<urlset>${'<url><loc>https://site.test/</loc></url>'.repeat(50_001)}</urlset>`),
  );
  expect([many.pages.length, many.truncated]).toEqual([50_000, true]);
  await expect(parseSitemap(gzipSync(Buffer.alloc(51 * 2 ** 20, ' ')))).rejects.toThrow('limit of 50 MiB');
});
