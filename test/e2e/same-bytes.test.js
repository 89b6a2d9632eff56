import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { findFirefox } from '../../scripts/find-browser.js';
import { engineInBrowser } from '../support/engine-in-browser.js';
import { convert, PAGE_URL } from '../unit/convert/engine.js';
import { FIXTURES } from '../unit/convert/fixtures.js';

/** Where URL implementations and parsers are known to differ. */
const AWKWARD = {
  'misnested tags': '<p>a<b>b<i>c<p>d</b>e</i><table>stray<tr><td>f<td>g<tr><td>h</table><a href=x>i<div>j</a>k',
  'line ends and a mark': '\ufeff<title>T</title><pre>\r\na\r\n\0b\rc</pre>',
  'noscript in the head':
    '<head><noscript><img src=a.png></noscript><title>T</title></head><p>a<noscript><p>b</noscript>',
  'fields named like properties':
    '<form><input name=childNodes><input name=attributes><h2>a</h2><pre>b</pre></form><img name=documentElement>',
  addresses: `<p>x <a href="a|b^c'{}[]?d|^'{}#e|^'{} é">a</a> <a href="//BÜCHER.example:443/%7e/../é\\f">b</a>`,
  'nesting at the limit': `${'<div>'.repeat(510)}x`,
};

describe.each(['chromium', 'firefox'])('%s', (name) => {
  describe.skipIf(name === 'firefox' && !findFirefox())('gives the same as Node', () => {
    let engine;
    beforeAll(async () => void (engine = await engineInBrowser(name)));
    afterAll(() => engine?.close());

    it.each([...FIXTURES.map((page) => [page.name, page.html]), ...Object.entries(AWKWARD)])(
      'for %s',
      async (_name, html) => {
        expect(await engine.convert(html, PAGE_URL)).toEqual(convert(html));
      },
    );

    it.each([511, 600, 100_000])('and refuses %i nested elements', async (depth) => {
      expect(await engine.convert(`${'<div>'.repeat(depth)}x`, PAGE_URL)).toEqual({ error: 'too-deep' });
    });
  });
});
