import { expect, test } from 'vitest';
import { convertHtml } from '../../../src/engine/html/convert.ts';

const PROSE = `<p>${'The kiln is loaded, fired and cooled as this paragraph tells. '.repeat(20)}</p>`;

/** Whether each placeholder in `html` is an evident one. */
const found = (html, script = '<script src="/theme.js"></script>') =>
  (convertHtml(`<main><h1>Kiln</h1>${PROSE}${html}</main>${script}`, {}).signals.placeholders ?? []).map(
    ({ isEvident }) => isEvident,
  );

test.each([
  '<div id="limits">Ladataan...</div>',
  '<section aria-busy="true"></section>',
  '<table><thead><tr><th>Cone<th>Heat<tbody></table>',
  '<ul id="cones"></ul><script>fill(document.getElementById("cones"))</script>',
])('%s evidently waits for a script', (html) => expect(found(html)).toEqual([true]));

test.each(['<div id="limits"></div>', '<p data-from="/limits">Chwileczkę</p>'])('%s may wait for one', (html) =>
  expect(found(html)).toEqual([false]),
);

test.each([
  '<p>And so on…</p>',
  '<p id="cooling">How long the kiln must cool</p>',
  '<pre>fire …</pre>',
  '<h2 id="more">More…</h2>',
  '<div id="comments">Loading…</div>',
  '<div id="limits" hidden>Loading…</div>',
  '<table><tr><th>Cone<th>Heat<tr><td>6<td>1222</table>',
])('%s is no placeholder', (html) => expect(found(html)).toEqual([]));

test('a page without scripts has none', () => {
  expect(found('<div id="limits">Loading…</div>', '')).toEqual([]);
});
