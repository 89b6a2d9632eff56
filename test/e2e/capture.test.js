// Capturing the page that a person is looking at.
import { build } from 'esbuild';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { press } from '../../scripts/controls.js';
import { serialize } from '../../src/engine/capture/serialize.ts';
import { convertCopy, convertHtml } from '../../src/engine/html/convert.ts';
import { launchChromium } from '../support/chromium.js';
import { manualPage, reply, serveLiveSite } from '../support/live-site.js';
import { FIXTURES } from '../unit/convert/fixtures.js';

const STATIC_BODY = `<p>Use <code>&lt;a&gt; &amp;amp;</code> with <a href="other?a=1&amp;b=2">care</a>.<pre>

  indented</pre>
<table><caption>Sizes</caption><tr><th>Name<td>S<br>M</table><dl><dt>Term<dd><ul><li>One<ol><li>Two</ol></ul></dl>
<div role="tablist"><button role="tab" aria-controls="a">A</button><button role="tab" aria-controls="b">B</button></div>
<div role="tabpanel" id="a">First</div><div role="tabpanel" id="b" hidden>Second</div>
<details><summary>More</summary><p>Folded</p></details><textarea>Sample</textarea>
<img data-src="lazy.png" alt="Lazy"><noscript><img src="lazy.png" alt="Lazy"></noscript>
<script type="math/tex">a < b</script><math><mi>x</mi></math><svg><title>Icon</title><a href="x"><path/></a></svg>`;

let chromium, site, bundle;

beforeAll(async () => {
  const contents = "export * from './index.ts'; export * from './serialize.ts';";
  const stdin = { contents, resolveDir: 'src/engine/capture' };
  [bundle] = (await build({ stdin, bundle: true, write: false, globalName: 'offprint' })).outputFiles;
  chromium = await launchChromium();
  site = await serveLiveSite({
    '/static': manualPage(STATIC_BODY),
    '/blank': manualPage(''),
    '/form':
      manualPage(`<input id="a"><input id="b" type="password"><textarea id="c"></textarea><div id="d" contenteditable></div>
      <input type="hidden" value="secret-token"><script>a.oninput = b.oninput = c.oninput = ({ target }) => (target.defaultValue = target.value)</script>`),
  });
});
afterAll(async () => {
  site?.close();
  await chromium?.close();
});

async function open(path) {
  const page = await chromium.open(site.origin + path);
  await page.addScriptTag({ content: bundle.text });
  return page;
}

const markdownOf = (html) => convertHtml(html, { url: `${site.origin}/static` }).markdown;

/** A saved page is converted from its copy, and a rendered one from that copy's HTML. The two must agree. */
async function capture(page) {
  const { root, warnings } = await page.evaluate(() => window.offprint.capturePage(window));
  const html = `<!doctype html>${serialize(root)}`;
  // A copy has its computed styles, so it asks for no sheets.
  const fromHtml = { ...convertHtml(html, { url: page.url() }), sheets: undefined };
  expect(convertCopy(root, { url: page.url() })).toEqual(fromHtml);
  return { html, warnings };
}

test('a static page converts as its fetched HTML does', async () => {
  const markdown = markdownOf((await capture(await open('/static'))).html);
  expect(markdown).toContain('Second');
  expect(markdown).toBe(markdownOf(site.routes['/static']));
});

test('every fixture gives the same page from its copy as from the HTML of that copy', async () => {
  for (const { name, html } of FIXTURES) {
    site.routes[`/fixtures/${name}`] = reply(html, { 'content-security-policy': "default-src 'none'" });
    const page = await chromium.open(`${site.origin}/fixtures/${name}`);
    await page.evaluate(`${bundle.text}; window.offprint = offprint`);
    await capture(page);
    await page.close();
  }
});

test('rows that a script put straight into a table are a table', async () => {
  const page = await open('/blank');
  await page.evaluate(() => {
    const table = document.querySelector('main').appendChild(document.createElement('table'));
    for (const cells of ['<th>Size<th>Fits', '<td>S<td>no', '<td>M<td>yes'])
      table.appendChild(document.createElement('tr')).innerHTML = cells;
  });
  expect(markdownOf((await capture(page)).html)).toContain('| S | no |\n| M | yes |');
});

test('every panel is captured, and the page is left as it was', async () => {
  const page = await open('/widgets');
  await page.focus('#search');
  await page.evaluate(() => scrollTo(0, 400));
  const state = () =>
    page.evaluate(() => [document.body.innerHTML, location.href, history.length, scrollY, document.activeElement.id]);
  const before = await state();
  const markdown = markdownOf((await capture(page)).html);
  expect(markdown).toMatch(/npm.*local.*npm-local.*global.*npm-global.*pip.*pip-panel.*cargo.*cargo-panel/s);
  expect(markdown).toMatch(/plain-Windows.*section-one.*section-two.*section-three.*native-body.*operation-body/s);
  await expect.poll(state, { timeout: 10_000 }).toEqual(before);
  expect(site.requestsFor('/acted')).toEqual([]);
});

test('remarks that a page shows only in tooltips and in print follow their code', async () => {
  const page = await open('/annotated');
  const before = await page.content();
  expect(markdownOf((await capture(page)).html)).toContain('beat: 5 # (1)\nsize: 40\n```\n\n1. Beats in a second.');
  expect(await page.content()).toBe(before);
});

test('only what CSS hides for good is marked', async () => {
  const page = await open('/styled');
  await page.setViewport({ width: 600, height: 800 });
  const { html } = await capture(page);
  expect([...html.matchAll(/data-offprint-hidden="">([\w-]*)/g)].map(([, text]) => text)).toEqual([
    'display-none',
    'invisible',
  ]);
});

test('a linked sheet tells what is struck out, set apart, code, added or removed', async () => {
  site.routes['/looks.css'] = reply(
    `.k1 { text-decoration: line-through } .k2 { margin-left: 6px } .k3 { white-space: pre; font-family: monospace }
     .k4::before { content: '-' } .k5::before { content: '+' } .k6 { user-select: none }`,
    { 'content-type': 'text/css' },
  );
  site.routes['/looks'] = manualPage(`<link rel="stylesheet" href="/looks.css">
    <p>Fire to cone <span class="k1">5</span> 6.</p><p><span>cone</span><span class="k2">number</span></p>
    <div class="k3">if hot:\n    wait()</div>
    <pre><span class="k4">soak = 5</span>\n<span class="k5">soak = 9</span></pre>
    <pre><span class="k6">&gt;&gt;&gt; </span>if hot:\n<span class="k6">... </span>    vent()</pre>`);
  const markdown = markdownOf((await capture(await open('/looks'))).html);
  for (const expected of [
    'cone ~~5~~ 6',
    'cone number',
    '```\nif hot:\n    wait()\n```',
    '-soak = 5\n+soak = 9',
    '>>> if hot:\n...     vent()',
  ])
    expect(markdown).toContain(expected);
});

test('colours tell a diff, and what is drawn in a cell tells yes from no', async () => {
  site.routes['/colours.css'] = reply(
    `:root { --gone: #fdd; --come: #dfd } .k1 { background: var(--gone) } .k2 { background: var(--come) }
     .k3::before { content: '✓' } .k4::before { content: '✗' }`,
    { 'content-type': 'text/css' },
  );
  site.routes['/colours'] = manualPage(`<link rel="stylesheet" href="/colours.css">
    <pre>[kiln]\n<span class="k1">soak = 5</span>\n<span class="k2">soak = 9</span></pre>
    <table><tr><th>Ware<th>Gas<th>Wood<tr><td>Mug<td><i class="k3"></i><td><i class="k4"></i></table>`);
  const markdown = markdownOf((await capture(await open('/colours'))).html);
  expect(markdown).toContain('-soak = 5\n+soak = 9');
  expect(markdown).toContain('| Mug | ✓ | ✗ |');
});

test('nothing that was typed is captured', async () => {
  const page = await open('/form');
  for (const id of 'abcd') await page.type(`#${id}`, `secret-${id}`);
  expect(await page.content()).toMatch(/secret-a.*secret-b.*secret-c.*secret-d/s);
  const { html, warnings } = await capture(page);
  expect(html).not.toContain('secret');
  expect(warnings).toEqual(['An editable area was left out, as it may hold what you typed.']);
});

test('however a script nests elements, parsing the snapshot again moves nothing', async () => {
  const tags = 'p div a b h2 h3 ul li dl dt dd table tbody tr td pre button form span x-y'.split(' ');
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof({ maxDepth: 5 }, fc.constant('text'), tie('element'), tie('element'), tie('element')),
    element: fc.tuple(fc.constantFrom(...tags), fc.array(tie('node'), { minLength: 1, maxLength: 3 })),
  }));
  const page = await open('/blank');
  const faults = await page.evaluate(
    async (trees) => {
      const faults = [];
      for (const tree of trees) {
        let count = 0;
        function build(node) {
          if (node === 'text') return `[${count++}]`;
          const element = document.createElement(node[0]);
          element.append(...node[1].map(build));
          return element;
        }
        const main = document.querySelector('main');
        main.replaceChildren(build(tree));
        const written = /<main>.*<\/main>/s.exec(
          window.offprint.serialize((await window.offprint.capturePage(window)).root),
        )[0];
        const parsed = new DOMParser().parseFromString(`<!doctype html>${written}`, 'text/html').body;
        const plain = (html) => html.replace(/<\/?tbody>/g, '');
        if (parsed.textContent !== main.textContent || plain(parsed.innerHTML) !== plain(written))
          faults.push([main.innerHTML, written]);
      }
      return faults.sort(([a], [b]) => a.length - b.length).slice(0, 3);
    },
    fc.sample(node, { seed: 7, numRuns: 1500 }),
  );
  expect(faults).toEqual([]);
});

test('the popup saves closed shadow roots and frames', async () => {
  const popup = await chromium.openPopup(await chromium.open(`${site.origin}/components`));
  await press(popup, 'Save page as Markdown');
  expect((await chromium.download('.md')).bytes.toString()).toMatch(
    /open-root.*closed-root.*declared-closed.*framed-text/s,
  );
});
