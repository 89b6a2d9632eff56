import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { maskedNotice } from '../../../src/engine/corpus/secrets.ts';
import { scanPage } from '../../../src/engine/search/entries.ts';
import { passagesOf } from '../../../src/engine/search/passages.ts';
import { doc, reply } from '../../support/site.js';
import { simulate } from '../support/simulation.js';

const PLACES = {
  signature: ['<dl class="py function"><dt class="sig" id="ID">fire(cone)</dt><dd>Heats it.</dd></dl>', 'fire(cone)'],
  option: ['<dl><dt id="ID"><code>--soak</code></dt><dd>Holds the heat.</dd></dl>', '--soak'],
  table: ['<table id="ID"><tr><th>Cone<th>Heat<tr><td>6<td>1222</table>', 'Cone'],
  row: ['<table><tr><th>Cone<th>Heat<tr><td>6<td>1222<tr id="ID"><td>Ten<td>1285</table>', 'Ten'],
  item: ['<ol><li>Load<li id="ID">Close the door</ol>', 'Close the door'],
  'old-style name': ['<p><a name="ID"></a>Let it cool.</p>', 'Let it cool.'],
  code: ['<pre id="ID"><code>kiln cool\n</code></pre>', 'kiln cool'],
  'code in a quoted list': ['<blockquote><ul><li><pre id="ID">kiln vent</pre></ul></blockquote>', 'kiln vent'],
};

const siteWith = (body, links) =>
  simulate({ '/docs/': doc('Home', { links: ['api', ...links] }), '/docs/api': doc('API', { body }) });

const render = (markdown) => new MarkdownIt({ html: true }).render(markdown);

test.each(Object.keys(PLACES))('a link to a %s leads to that place, and nothing else changes', async (kind) => {
  const [html, text] = PLACES[kind];
  const sites = [['api#kiln.place'], []].map((links) => siteWith(html.replace('ID', 'kiln.place'), links));
  await Promise.all(sites.map(({ run }) => run()));
  const [linked, unlinked] = sites.map(({ pages }) => render(pages()['api.md']));
  expect(sites[0].pages()['index.md']).toContain('(api.md#kiln.place)');
  const [, after] = linked.split('<a id="kiln.place"></a>');
  expect(after.replace(/<[^>]*>|\n/g, '').slice(0, text.length)).toBe(text);
  const withoutAnchor = linked.replace(/<p><a id="kiln.place"><\/a><\/p>|<a id="kiln.place"><\/a>/, '');
  expect(withoutAnchor.replaceAll('\n', '')).toBe(unlinked.replaceAll('\n', ''));
});

test("a place does not take the name of a heading's slug, and its name cannot end the tag", async () => {
  const { run, pages } = siteWith('<p id="firing">Slowly.</p><p id="a&quot;>b">Then fast.</p>', [
    'api#firing',
    'api#sec-1',
    'api#a%22%3Eb',
  ]);
  await run();
  expect(pages()['index.md']).toMatch(/api\.md#firing-anchor\).*api\.md#firing\)/);
  expect(pages()['api.md']).toContain('<a id="firing-anchor"></a>Slowly.\n\n<a id="a&#34;&#62;b"></a>Then fast.');
});

test('an anchor that a new link needs is no change of the page that gets it', async () => {
  const { run, site, pages, short } = siteWith('<p id="soak">Hold the heat.</p>', []);
  await run();
  site.routes['/docs/'] = doc('Home', { links: ['api#soak'] });
  expect((await run()).changes.changed.map(short)).toEqual(['/docs/']);
  expect(pages()['api.md']).toContain('<a id="soak"></a>Hold');
});

test('a masked key is reported by its line in the file, below the anchors', async () => {
  const { run, pages, site } = siteWith('<pre id="cool">kiln cool</pre><p>Use SAMPLE.</p>', ['api#cool']);
  const [token, html] = ['k9Xw2Lq7Zr4Tb8Vn', site.routes['/docs/api']];
  site.routes['/docs/api'] = (request, response) =>
    reply(html.replace('SAMPLE', request.headers['x-key'] ?? 'yours'))(request, response);
  const [, line] = /api\.md:(\d+)/.exec(
    maskedNotice(await run({ options: { credentials: { headers: { 'x-key': token } } } })),
  );
  expect(pages()['api.md'].split('\n')[line - 1]).toBe('Use REDACTED.');
});

test('search finds the same entries with anchors as without', async () => {
  const page = '# API\n\n@`fire(cone)`\n\nHeats it.\n\n@`cool()`\n\nWaits.\n\n- @`--soak`: holds the heat.\n';
  const entries = (anchor) =>
    [...passagesOf(scanPage(page.replaceAll('@', anchor)))].map(({ passage }) => [
      passage.names,
      passage.listed.map(([name]) => name),
    ]);
  expect(entries('').flat(2)).toContain('cool');
  expect(entries('<a id="x"></a>')).toEqual(entries(''));
});
