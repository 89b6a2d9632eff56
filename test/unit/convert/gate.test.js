// A name or a word only raises a suspicion. Substance goes on structural proof alone.
import { describe, expect, it } from 'vitest';
import { convert, markdownOf } from './engine.js';

const TEXT = '<p>The kiln warms slowly through the night, and the log records every change of its temperature.</p>';
const ARTICLE = `<h1>Firing</h1>${TEXT.repeat(4)}`;
const markdownOfBody = (body, head = '<title>Firing</title>') =>
  convert(`<!doctype html>${head}<body>${body}`).markdown;

const NAMES =
  `sidebar menu toolbar pagination toc footer header banner share feedback newsletter rating promo modal toast
  tooltip-content announcement comments no-print nocontent copy-button edit-link related-posts`.split(/\s+/);
const SUBSTANCE = {
  heading: ['<h2>Venting</h2>', '## Venting'],
  'linked heading': ['<h2><a href="#title">Venting</a></h2>', '## Venting'],
  sentence: ['<p>Vent it first.</p>', 'Vent it first.'],
  paragraph: ['<p>Vent the kiln before you open its lid.</p>', 'Vent the kiln'],
  'lead-in': ['<p>Voici ce que le four affiche :</p>', 'Voici ce que'],
  'sentence with a link': ['<p>Zum Lüften siehe <a href="a">die lange Anleitung für große Öfen</a>.</p>', 'Zum Lüften'],
  Japanese: ['<div>まず換気してください。</div>', 'まず換気'],
  code: ['<pre>vent</pre>', 'vent'],
  'inline code': ['<div><a href="a">Options of the command</a> <code>--vent</code></div>', '`--vent`'],
  table: ['<table><tr><th>A<th>B<tr><td><a href="a">vent</a><td><a href="b">lid</a></table>', '| [vent]'],
};

describe.each(Object.entries(SUBSTANCE))('the only copy of a %s', (_kind, [html, written]) => {
  const lostUnder = (page) =>
    NAMES.flatMap((name) => [`class="${name}"`, `id="${name}"`]).filter(
      (name) => !markdownOfBody(page(`<div ${name}>${html}</div>`)).includes(written),
    );

  it('stays within a landmark, whatever its box is called', () => {
    expect(lostUnder((box) => `<main><h1 id="title">Firing</h1>${box}${TEXT}</main>`)).toEqual([]);
    expect(lostUnder((box) => `<main><h1 id="title">Firing</h1>${TEXT.repeat(4)}${box}</main>`)).toEqual([]);
  });

  it('is not its own copy in a wrapper', () => {
    expect(lostUnder((box) => `<main><h1 id="title">Firing</h1>${TEXT}<div>${box}</div>${TEXT}</main>`)).toEqual([]);
  });

  it('stays once when its only copy is suspected too', () => {
    const twin = `<div class="promo wide">${html}</div>`;
    expect(lostUnder((box) => `<main><h1 id="title">Firing</h1>${[box, twin, ''].join(TEXT)}</main>`)).toEqual([]);
  });

  it('stays amid the text of a page without landmarks', () => {
    expect(lostUnder((box) => `<h1 id="title">Firing</h1>${TEXT.repeat(3)}${box}${TEXT.repeat(3)}`)).toEqual([]);
  });
});

it.each([
  [
    '<ul><li><a id="e1" href="#why">Why?</a></ul><h2 id="why"><a class="toc-backref" href="#e1">Why?</a></h2>',
    '## Why?',
  ],
  ['<div id="nav"></div><div class="menu"><h3><a href="#nav">Pourquoi ?</a></h3></div>', '## Pourquoi ?'],
  ['<div class="nav-title"><a href="#top"><h2>Warum?</h2></a></div>', '## Warum?'],
  ['<h4>fn <a class="fn" href="https://example.com/t.html#method.source">source</a>(&amp;self)</h4>', 'source]('],
  ['<h3><a class="name" href="image.html">src</a>: string</h3>', '[src]('],
  ['<h3>Property <a class="name" href="#source">source</a></h3>', 'Property source'],
  ['<div class="toolbar"><h2 id="lid">Lid</h2><a href="#lid">Section titled Lid</a></div>', '## Lid'],
  ['<h2>Contents</h2>', '## Contents'],
  ['<h2>Share</h2>', '## Share'],
])("a heading's own text is no furniture: %s", (html, written) => {
  expect(markdownOf(`${html}<p>Yes.</p>`)).toContain(written);
});

it.each([
  ['under a heading', '<h2>Lid</h2><div class="footer"><p>Close the lid last.</p></div>'],
  ['after a colon', '<p>Zum Schluss gilt:</p><div id="feedback">Close the lid last.</div>'],
  ['in a section', `<div><h2>Lid</h2>${TEXT}<div class="promo"><p>Close the lid last.</p></div></div>`],
  ['in a list', '<ol><li>Cool it<div class="rating">Close the lid last.</div></ol>'],
])('the last box is no footer %s', (_place, html) => {
  expect(markdownOfBody(ARTICLE + html)).toContain('Close the lid last.');
});

it('a section amid the text is no widget for having a field', () => {
  const box = '<div class="newsletter"><h2>Letters</h2><p>Each list needs a sender.</p><input type="email"></div>';
  expect(markdownOf(TEXT + box + TEXT)).toContain('## Letters\n\nEach list needs a sender.');
});

it('a paragraph with a year is no date stamp', () => {
  const text = `Kilns built before 2019 have no vent. ${'Their lids must be propped open by hand. '.repeat(4)}`.trim();
  expect(markdownOf(`<div class="last-updated"><p>${text}</p></div>${TEXT.repeat(4)}`)).toContain(text);
});

it('a control that names no panel opens none', () => {
  const html = `<button aria-haspopup="menu" aria-controls="">More</button><button data-state="">Go</button>${TEXT}
    <ul><li>Cone 6<li>Cone 10</ul><div hidden><p>You are not signed in.</p></div>${TEXT}`;
  expect(markdownOf(html)).toContain('- Cone 6');
  expect(markdownOf(html)).not.toContain('signed in');
});

describe("the content's bounds", () => {
  const links = (name) => `<a href="${name}">${name}</a> <a href="t">Temperature</a> <a href="c">Cone</a>`;

  it('take in what a stray end tag has put outside a profile’s container', () => {
    const table = (name) => `<table class="memberdecls"><tr><td><h2>${name}</h2><tr><td>${links(name)}</table>`;
    const body = `<div class="contents">${table('Classes')}${TEXT}</div>${table('Variables')}`;
    expect(markdownOfBody(body, '<meta name="generator" content="Doxygen">')).toContain('## Variables');
  });

  it.each([
    ['div class="entry"', 'Stops.'],
    ['section class="eintrag"', 'Hält an.'],
    ['article class="m-3"', '止める。'],
  ])('take in a short first <%s> like those after it', (opening, summary) => {
    const entry = (inner) => `<${opening}>${inner}</${opening.split(' ')[0]}>`;
    const entries = entry(`<div>${links('stop')}</div><div>${summary}</div>`) + entry(TEXT.repeat(12));
    expect(markdownOfBody(`<div><h1>Firing</h1></div><div>${entries}</div>`)).toContain(summary);
  });

  it('take in a lead that Readability leaves out', () => {
    const body = `<div><h1>Firing</h1></div><div><div><p>A kiln is a box.</p></div><div>${TEXT.repeat(12)}</div></div>`;
    expect(markdownOfBody(body)).toContain('A kiln is a box.');
  });
});

const REPLY = 'Mine cracked on the second day, and I still do not know why';

it.each([
  ['a menu that says so', `<nav><h2>Guides</h2><p>${REPLY}.</p></nav><div>${ARTICLE}</div>`],
  [
    'a sidebar beside the text',
    `<div class="sidebar"><h3>About</h3><p>${REPLY}.</p><a href="a">A</a></div><div>${ARTICLE}</div>`,
  ],
  ['the last box of a page', `${ARTICLE}<div class="footer">${REPLY}.</div>`],
  [
    'a form to be sent',
    `<main>${ARTICLE}<form><p>${REPLY}.</p><input type="email"><button>Go</button></form>${TEXT}</main>`,
  ],
  [
    'a vote at the end',
    `<main>${ARTICLE}<div class="feedback"><p>${REPLY}?</p><button>Ja</button><button>Nein</button></div></main>`,
  ],
  ['a dated last line', `<main>${ARTICLE}<div class="last-updated">${REPLY}, 2024.</div></main>`],
  [
    'counted comments in German',
    `<div>${ARTICLE}</div><div><h3>2 Kommentare</h3>${`<div class="k"><b>A</b><p>${REPLY}.</p><pre>ofen</pre></div>`.repeat(2)}</div>`,
  ],
  [
    'dated comments in French',
    `${ARTICLE}<div id="commentaires"><ul>${`<li><span>3 mars 2024</span><p>${REPLY}.</p>`.repeat(3)}</ul></div>`,
  ],
  [
    'unnamed comments above a field for more',
    `<div>${ARTICLE}<div class="x1">${`<div class="x2"><time>May</time><p>${REPLY}.</p></div>`.repeat(9)}<textarea></textarea></div></div>`,
  ],
  [
    'comments with no box around them',
    `${ARTICLE}<h2>コメント</h2>${`<div class="c"><cite>A</cite> <time>2024</time><p>${REPLY}.</p></div>`.repeat(2)}`,
  ],
])('structure proves that %s is furniture', (_name, body) => {
  const markdown = markdownOfBody(body);
  expect(markdown).toContain('warms slowly');
  expect(markdown).not.toContain(REPLY);
});

it.each([
  `<div><h2>2 releases</h2>${`<div class="r"><time>2024</time><p>${REPLY}.</p></div>`.repeat(2)}</div>`,
  `<section><h2>Comments</h2>${`<p>${REPLY}, as in 2024.</p>`.repeat(2)}</section>`,
  `<section><h2>Responses</h2>${`<div class="r" id="status-200"><b>200</b><p>${REPLY}.</p></div>`.repeat(2)}</section>`,
  `<div id="comments"><h2>Comments in 2 styles</h2>${`<div class="example"><p>${REPLY}.</p><pre># x</pre></div>`.repeat(2)}</div>`,
])("the author's last section is not taken for comments: %s", (section) => {
  expect(markdownOfBody(`${ARTICLE}${section}`)).toContain(REPLY);
  expect(markdownOfBody(`<main><article>${ARTICLE}</article>${section}</main>`)).toContain(REPLY);
});

it.each([
  '<div><span>Zustand</span><div class="spinner"></div></div>',
  '<div><b>Zustand</b><div data-widget="status"></div></div>',
  '<section><h2>Zustand</h2><status-board></status-board></section>',
  '<div><p>Zustand</p><div role="status">Wird geladen…</div></div>',
  '<div><span>Zustand</span><div role="listbox"><div role="option">Zustand 1</div><div role="option">Zustand 2</div></div></div>',
  '<div><button aria-haspopup="listbox">Zustand 2</button><ul><li>Zustand 1<li>Zustand 2</ul></div>',
  '<x-select><x-option>Zustand 1</x-option><x-option>Zustand 2</x-option></x-select>',
  '<div><button aria-haspopup="true" aria-controls="v">Zustand 2</button></div><div id="v"><div>Zustand 1</div><div>Zustand 2</div></div>',
])('an empty slot or a picker leaves no words behind: %s', (widget) => {
  expect(markdownOf(TEXT.repeat(3) + widget)).not.toMatch(/Zustand|geladen/);
});
