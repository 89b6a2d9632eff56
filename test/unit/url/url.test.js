import { posix } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { placePages } from '../../../src/engine/corpus/placement.ts';
import { parseSettings } from '../../../src/engine/sources/settings.ts';
import { corpusName } from '../../../src/engine/url/corpus-name.ts';
import { isSafePath, mirrorPath, relativeLink } from '../../../src/engine/url/file-path.ts';
import { cleanUrl, pageKey } from '../../../src/engine/url/identity.ts';
import { compilePattern } from '../../../src/engine/url/patterns.ts';
import { proposeScope, scopeAfterRedirect } from '../../../src/engine/url/propose-scope.ts';
import { inScope } from '../../../src/engine/url/scope.ts';
import { withoutLinkSecrets } from '../../../src/engine/read/link-secrets.ts';

const SITE = 'https://site.test';
const SCOPE = `${SITE}/docs/`;
const holds = (...args) => fc.assert(fc.property(...args), { seed: 7, numRuns: 300 });

const word = fc.stringMatching(/^[a-h][a-z0-9]{0,5}$/);
const path = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join('/'));
const awkward = fc.oneof(
  fc.constantFrom(
    'a',
    'A',
    'a.md',
    'a.html',
    'index',
    'CON',
    'nul.txt',
    '.git',
    '.offprint',
    'AGENTS',
    'claude.md',
    'llms.txt',
    '_manifest.json',
    '../..',
    'x.',
    'é',
    'e\u0301',
    'ß',
    'SS',
    'a b',
    'a%',
    'x'.repeat(300),
    '語'.repeat(120),
  ),
  fc.string({ unit: 'grapheme', minLength: 1, maxLength: 6 }),
  fc.string({ unit: 'binary-ascii', minLength: 1, maxLength: 6 }),
);
const awkwardUrl = fc
  .tuple(fc.array(awkward, { minLength: 1, maxLength: 4 }), fc.option(awkward))
  .map(
    ([segments, query]) =>
      new URL(SCOPE + segments.map(encodeURIComponent).join('/') + (query ? `?q=${encodeURIComponent(query)}` : ''))
        .href,
  );

describe('identity', () => {
  test('fragments, tracking, reserved session names, escapes and the order of a query make no other page', () => {
    holds(path, word, (folder, value) => {
      const spellings = [
        `${folder}/?a=${value}&b=1`,
        `${folder}/?b=1&a=${value}#${value}`,
        `${folder}/?utm_source=${value}&a=${value}&PHPSESSID=1f&b=1`,
        `${folder}/;jsessionid=9A?a=${value}&b=1`,
        `%${folder.charCodeAt(0).toString(16)}${folder.slice(1)}/?a=${value}&b=1&`,
      ];
      expect(new Set(spellings.map((spelling) => pageKey(SCOPE + spelling))).size).toBe(1);
    });
  });

  test('other queries, routes, letter case and ports do', () => {
    holds(path, word, (page, value) => {
      const urls = [
        page,
        `${page}?id=${value}`,
        `${page}?sid=0123456789abcdef`,
        `${page}/`,
        `${page}/default.html`,
        `${page}#/${value}`,
        `${page}#/${value}?id=3`,
        page.toUpperCase(),
      ].map((rest) => SCOPE + rest);
      expect(new Set([...urls, `${SITE}:8443/docs/${page}`].map(pageKey)).size).toBe(urls.length + 1);
    });
  });

  test('a cleaned address is clean, and the same page', () => {
    holds(fc.oneof(awkwardUrl, fc.webUrl({ withQueryParameters: true, withFragments: true })), (url) => {
      expect([cleanUrl(cleanUrl(url)), pageKey(cleanUrl(url))]).toEqual([cleanUrl(url), pageKey(url)]);
    });
  });
});

describe('scope', () => {
  test('a prefix ends at a path boundary and at its host', () => {
    holds(path, path, word, (prefix, rest, extra) => {
      const scope = `${SITE}/${prefix}/`;
      const inside = [`${SITE}/${prefix}`, scope + rest, `${scope}index.html?x=1`];
      const outside = [
        `${SITE}/${prefix}${extra}/${rest}`,
        `${SITE}.${extra}.test/${prefix}/`,
        `${scope}../zz`,
        `${scope}%2e%2e/zz`,
        `${SITE}:81/${prefix}/`,
      ];
      expect([inside, outside].map((urls) => urls.filter((url) => inScope(url, scope)))).toEqual([inside, []]);
    });
  });

  test('a proposed scope holds its page', () => {
    holds(awkwardUrl, fc.array(awkwardUrl), (url, links) =>
      inScope(
        url,
        proposeScope(
          url,
          links.map((link) => ({ url: link })),
        ),
      ),
    );
  });

  const linksTo = (paths) => paths.map((to) => ({ url: SITE + to }));
  test.each([
    ['/docs/', ['/blog/'], '/docs/'],
    ['/docs', [], '/docs/'],
    ['/docs/intro', ['/docs/setup', '/blog/'], '/docs/'],
    ['/docs/cli/', ['/docs/cli/run', '/docs/setup'], '/docs/cli/'],
    ['/docs/api/', ['/docs/setup'], '/docs/'],
    ['/3/library/json.html', ['/3/library/csv.html', '/3/'], '/3/library/'],
    ['/intro/', ['/setup/'], '/'],
    ['/redoc/', ['/openapi.json'], '/redoc/'],
    ['/en/stable/intro/first/', ['/en/stable/setup/'], '/en/stable/'],
  ])('%s with links to %j is in %s', (page, links, scope) =>
    expect(proposeScope(SITE + page, linksTo(links))).toBe(SITE + scope),
  );

  test.each([
    ['/docs/', '/docs/start/install', '/docs/'],
    ['/docs/', '/docs/en/v2/start/install', '/docs/en/v2/'],
    ['/', '/en/latest/', '/en/latest/'],
  ])('a redirect from %s to %s gives %s', (asked, arrived, scope) =>
    expect(scopeAfterRedirect(SITE + asked, SITE + arrived, [])).toBe(SITE + scope),
  );
});

describe('file paths', () => {
  test.each([
    ['', 'index.md'],
    ['cli/run/', 'cli/run.md'],
    ['cli/run/index.html', 'cli/run.md'],
    ['v1.2', 'v1.2.md'],
    ['%E8%A8%AD%E5%AE%9A', '設定.md'],
    ['#/guide/config?id=x', 'guide/config.md'],
    ['view.php?b=2&a=1', 'view.php--a=1&b=2.md'],
    ['Agents', 'Agents-page.md'],
    ['.well-known/x', '_well-known/x.md'],
  ])('%s is stored as %s', (rest, file) => expect(mirrorPath(SCOPE + rest, SCOPE)).toBe(file));

  test('a corpus is named as mdscrape names it', () =>
    expect(corpusName('https://docs.docker.com/reference/')).toBe('docs.docker.com_reference'));

  const pages = fc
    .uniqueArray(awkwardUrl, { selector: pageKey, maxLength: 25 })
    .map((urls) => urls.map((url) => ({ key: pageKey(url), sourceUrl: url })));
  const pathsOf = (list) =>
    placePages(list, { scope: SCOPE, settings: parseSettings({ source: { type: 'web', url: SCOPE } }) }, undefined).map(
      (page) => page.outputPath,
    );

  test('are portable, distinct, inside the folder, and no file that means something else', () => {
    holds(pages, (list) => {
      const paths = pathsOf(list);
      const folded = paths.map((file) => file.normalize('NFD').toUpperCase());
      expect(new Set(folded).size).toBe(list.length);
      for (const file of paths) {
        expect(isSafePath(file) && posix.normalize(file) === file && file.length < 230).toBe(true);
        expect(file).not.toMatch(/(^|\/)(agents|claude)\.md$|\.md\/|^(llms\.txt|_manifest\.json)\//i);
        for (const name of file.split('/')) {
          expect(name).not.toMatch(/[<>:"\\|?*\p{Cc}]|^\.|[. ]$|^(con|nul)(\.|$)/iu);
          expect(Buffer.byteLength(name)).toBeLessThan(256);
        }
      }
    });
  });

  test('do not depend on the order of the crawl', () => {
    holds(pages, (list) => void expect(pathsOf(list.toReversed()).reverse()).toEqual(pathsOf(list)));
  });

  test('a relative link leads from one file to the other', () => {
    holds(awkwardUrl, awkwardUrl, (a, b) => {
      const [from, to] = [a, b].map((url) => mirrorPath(url, SCOPE));
      const base = `file:///corpus/${from.split('/').map(encodeURIComponent).join('/')}`;
      expect(decodeURIComponent(new URL(relativeLink(from, to), base).pathname)).toBe(`/corpus/${to}`);
    });
  });
});

test("patterns also take RE2's spellings", () => {
  expect(compilePattern('(?i)/(?P<v>V[[:digit:]]+)\\z').test('https://site.test/v12')).toBe(true);
});

test("a key is taken out of a link to the page's own site, which a public suffix is not", () => {
  const keyed = (host) => `https://${host}/feed?key=4f9a1c77e2b05d36aa10`;
  const cleaned = (url) => withoutLinkSecrets({ markdown: `<${url}>` }, 'https://docs.kiln.co.uk/guide').markdown;
  expect(cleaned(keyed('api.kiln.co.uk'))).toBe('<https://api.kiln.co.uk/feed>');
  expect(cleaned(keyed('maps.clay.co.uk'))).toBe(`<${keyed('maps.clay.co.uk')}>`);
});
