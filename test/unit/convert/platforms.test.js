// The shapes that hosted platforms build from boxes, each in several spellings.
import { expect, it } from 'vitest';
import { convert, markdownOf } from './engine.js';

const withoutAddresses = (markdown) => markdown.replace(/\]\([^)]*\)/g, ']');

it.each([
  (name, type, rest) => `<div class="f"><div><div>${name}</div><div>${type}</div></div><div>${rest}</div></div>`,
  (name, type, rest) =>
    `<section><header><span class="a">${name}</span> <span class="b">${type}</span></header>${rest}</section>`,
  (name, type, rest) => `<div><p><span>${name}</span> <span>${type}</span></p><div><div>${rest}</div></div></div>`,
])('a field stays inside the field that it is part of (%#)', (field) => {
  const inner = field('cone', 'integer', '<p>Wie heiß.</p>');
  expect(markdownOf(field('firing', 'object', `<p>A run.</p>${inner}`) + field('note', 'string', '<p>Free.</p>'))).toBe(
    '- firing object\n\n  A run.\n\n  - cone integer\n\n    Wie heiß.\n\n- note string\n\n  Free.',
  );
});

it.each([
  '<div role="tree"><div role="treeitem">logs<div role="group"><div role="treeitem">a.log</div></div></div><div role="treeitem">b.toml</div></div>',
  '<div role="tree"><div role="treeitem" aria-level="1">logs</div><div role="treeitem" aria-level="2">a.log</div><div role="treeitem" aria-level="1">b.toml</div></div>',
  '<div><div data-depth="0">logs</div><div data-depth="1">a.log</div><div data-depth="0">b.toml</div></div>',
  '<div><div style="padding-left:8px">logs</div><div style="padding-left:24px">a.log</div><div style="padding-left:8px">b.toml</div></div>',
])('a tree of files keeps its levels: %s', (tree) => {
  expect(markdownOf(tree)).toBe('- logs\n  - a.log\n- b.toml');
});

it.each([
  '<div class="font-mono">fire(<a href="c">Cone</a>): <a href="l">Log</a></div>',
  '<p style="font-family: Menlo">fire(<a href="c">Cone</a>): <a href="l">Log</a></p>',
  '<div class="x">fire<span class="punctuation">(</span><a href="c">Cone</a><span class="punctuation">): </span><a href="l">Log</a></div>',
])('a signature of links is one piece of code: %s', (html) => {
  expect(withoutAddresses(markdownOf(html))).toBe('`fire(Cone): Log` ([Cone], [Log])');
});

it.each([
  '<div><a href="a">Glazes</a><a href="b">Clay</a></div>',
  '<p>See <a href="a">Glazes</a><a href="b">Clay</a></p>',
  '<div><span><a href="a">Glazes</a></span><span><a href="b">Clay</a></span></div>',
  '<table><tr><th>A<th>B<tr><td>a<td><a href="a"><b>Glazes</b></a><a href="b"><b>Clay</b></a></table>',
])('neighbouring links do not run together: %s', (html) => {
  expect(withoutAddresses(markdownOf(html)).replaceAll('*', '')).toContain('[Glazes] [Clay]');
});

it.each([
  '<div class="alert"><span>⚠️</span><h4>Heiß</h4><p>Wait.</p></div>',
  '<aside class="callout"><div><div>!</div></div><div><h2>Heiß</h2><p>Wait.</p></div></aside>',
  '<div role="note"><svg></svg><h3>Heiß</h3><p>Wait.</p></div>',
])("a callout's title after its icon is no section: %s", (html) => {
  expect(markdownOf(html)).toBe('> [!NOTE]\n> **Heiß**\n>\n> Wait.');
});

it.each([
  '<h2 id="a"><a href="#a">›</a>Vents</h2>',
  '<h2 id="a">Vents <a href="page.html#a">※</a></h2>',
  '<h2>Vents<span class="copied-toast">Lien copié</span></h2>',
  '<h2>Vents<div class="clipboard-hint"><span>Copied to the clipboard!</span></div></h2>',
  '<h2>Vents<span role="status">コピーしました</span></h2>',
])('a heading has no ornaments: %s', (html) => {
  expect(markdownOf(`${html}<p>Two.</p>`)).toBe('## Vents\n\nTwo.');
});

it.each([
  ['Kiln | Vents', '<a href="/">Kiln</a><main><p>Two.</p></main>'],
  ['Kiln Docs: Vents', '<header><a href="/guide/"><img alt="Kiln" src="k.png"></a></header><main><p>Two.</p></main>'],
  ['Ofen – Vents', '<meta name="application-name" content="Ofen"><main><p>Two.</p></main>'],
  ['窯 » Vents', '<div><h1>窯</h1></div><div><h2>Vents</h2><p>There are two of them, on either side.</p></div>'],
  ['Kiln - Vents', '<meta property="og:title" content="Vents"><main><p>Two.</p></main>'],
  ['Vents | Kiln', '<a href="/">Kiln</a><main><p>Two.</p></main>'],
])("the site's name is no part of the title of %s", (title, body) => {
  expect(convert(`<title>${title}</title>${body}`).title).toBe('Vents');
});

it("a title stays whole where either part may be the site's name", () => {
  expect(convert('<title>Kiln Docs » Vents</title><main><p>Two.</p></main>').title).toBe('Kiln Docs » Vents');
});
