import { describe, expect, it } from 'vitest';
import { ExtractionError, UsageError } from '../../../src/engine/base/errors.ts';
import { convertFragment } from '../../../src/engine/html/convert.ts';
import { checkSelector } from '../../../src/engine/html/tree/select.ts';
import { convert, markdownOf, PAGE_URL, pageWith } from './engine.js';
import { FIXTURES } from './fixtures.js';

const fixture = (wanted) => FIXTURES.find(({ name }) => name === wanted).html;

describe('the fixtures', () => {
  it.each(FIXTURES)('$name gives its Markdown', async ({ html, expectedFile }) => {
    await expect(convert(html).markdown).toMatchFileSnapshot(expectedFile);
  });

  it.each(FIXTURES.filter(({ name }) => name.startsWith('profile-')))('$name needs its profile', ({ name, html }) => {
    expect(convert(html).strategy).toBe(name.replace('-', ':'));
    expect(convert(html, { profiles: false }).markdown).not.toBe(convert(html).markdown);
  });

  it.each([
    ['tabs', 'landmarks'],
    ['chrome', 'density'],
    ['blog-post', 'readability'],
  ])('%s is found by %s', (name, strategy) => {
    expect(convert(fixture(name)).strategy).toBe(strategy);
  });
});

it('keeps a table whole when Readability takes its rows for the article', () => {
  const rows = '<tr><td>04</td><td>Good for mugs, bowls and plates</td></tr>'.repeat(60);
  const page = convert(`<h1>Cones</h1><div><table><thead><tr><th>Cone<th>Use</thead><tbody>${rows}</table></div>`);
  expect(page.strategy).toBe('readability');
  expect(page.markdown).toContain('| Cone | Use |\n| --- | --- |\n| 04 | Good');
});

it('keeps a table of links that stands under a heading of its own, on a page without landmarks', () => {
  const rows = ['Mugs', 'Bowls', 'Plates'].map((name) => `<tr><td><a href="${name}">${name}</a><td><a href="6">6</a>`);
  const prose = '<p>Each kind of ware is fired to its own cone, and cools for as long as it was heated.</p>';
  const page = convert(`<div><div><h1>Ware</h1></div><p>By cone:</p><table><tr><th>Ware<th>Cone${rows.join('')}</table>
    <div><h2>Firing</h2>${prose.repeat(12)}<pre>kiln fire</pre></div></div>`);
  expect([page.strategy, page.markdown]).toEqual(['density', expect.stringContaining('| [Bowls](')]);
});

it("takes no paragraph for code because the theme's font is a typewriter's", () => {
  const theme = '<style>p { font-family: monospace; white-space: pre-wrap }</style>';
  expect(convert(theme + pageWith('<p>See <a href="cones">the cones</a>.</p>')).markdown).toContain('See [the cones](');
});

describe('options', () => {
  const html =
    '<title>T</title><nav><a href="a">Menu</a></nav><main><h1>T</h1><p>One <a href="b">link</a> <img src="c.png" alt="C"></p><p class="x">Two</p><button>Share</button></main>';

  it('takes what the selector matches, even a menu', () => {
    expect(convert(html, { selector: 'main > .x' })).toMatchObject({ markdown: '# T\n\nTwo\n', strategy: 'selector' });
    expect(convert(html, { selector: 'nav' }).markdown).toContain('[Menu]');
  });

  it('warns when the selector matches nothing', () => {
    const page = convert(html, { selector: '#none' });
    expect(page.markdown).toBe(convert(html).markdown);
    expect(page.warnings[0]).toContain('"#none" matches nothing');
  });

  it.each(['', 'a >', 'div[', 'a,,b', ':no-such-class', '..x'])('refuses the selector %j', (selector) => {
    expect(() => checkSelector(selector)).toThrow(UsageError);
  });

  it('drops addresses but not images without links', () => {
    expect(convert(html, { includeLinks: false }).markdown).toContain(
      'One link ![C](https://docs.example.com/guide/c.png)',
    );
  });

  it('leaves relative links alone without an address', () => {
    expect(convert(html, { url: undefined }).markdown).toContain('[link](b)');
  });

  it('keeps chrome within the content when raw', () => {
    expect(convert(html, { raw: true }).markdown).toContain('Share');
  });

  it('traces what it left out', () => {
    expect(convert(html, { trace: true }).removals).toEqual([
      { what: 'nav "Menu"', why: 'outside the content' },
      { what: 'button "Share"', why: 'button' },
    ]);
  });
});

it('takes all of a selection as content, and adds no heading', () => {
  const page = convertFragment('<nav><a href="a">A</a></nav><h3>B</h3>', { url: PAGE_URL, title: 'Page' });
  expect(page).toMatchObject({ title: 'Page', markdown: '[A](https://docs.example.com/guide/a)\n\n### B\n' });
});

describe('the title', () => {
  it.each([
    ['<title>Vents | Kiln</title><p>Text', '# Vents\n\nText\n'],
    ['<title>Vents (Kiln 2)</title><h3>2.1 Vents</h3><p>Text', '# 2.1 Vents\n\nText\n'],
    [
      '<title>kiln(1)</title><h1>NAME</h1><p>a<h1>OPTIONS</h1><h2>-q</h2>',
      '# kiln(1)\n\n## NAME\n\na\n\n## OPTIONS\n\n### -q\n',
    ],
    ['<main><a href="/">Guide</a><p>Beta</p><h1>Vents</h1><p>Text', '# Vents\n\nBeta\n\nText\n'],
  ])('is the one H1 of %s', (html, markdown) => {
    expect(convert(html).markdown).toBe(markdown);
  });
});

it('maps the ids of sections and anchors to slugs', () => {
  const { anchors } = convert(
    pageWith(
      '<section id="s1"><span id="old"></span><h2>Set up<a id="inner"></a></h2><p id="text">a</section><a name="n"></a><h2 id="set-up-1">Set up</h2>',
    ),
  );
  expect(anchors).toEqual({ s1: 'set-up', old: 'set-up', inner: 'set-up', n: 'set-up-1' });
});

it('lists every link once, with routes but without places on the page', () => {
  const { links } = convert(
    `<base href="/v2/"><nav><a href="a#x">A</a><a href="out" data-method="delete" aria-label="Sign out"></a><a href="#!/r">R</a></nav>
    <main><p><a href="b">B</a> <a href="b">again</a> <a href="#top">top</a> <a href="mailto:a@b.c">m</a></p><iframe src="f"></iframe></main>`,
  );
  expect(links).toEqual([
    { url: 'https://docs.example.com/v2/a#x', text: 'A', kind: 'navigation' },
    { url: 'https://docs.example.com/v2/out', text: 'Sign out', kind: 'navigation', acts: true },
    { url: 'https://docs.example.com/v2/#!/r', text: 'R', kind: 'navigation' },
    { url: 'https://docs.example.com/v2/b', text: 'B', kind: 'content' },
    { url: 'https://docs.example.com/v2/f', text: '', kind: 'frame' },
  ]);
});

it("drops the commas between a footnote's links back", () => {
  const ids = Array.from({ length: 15 }, (_none, at) => `r${at}`);
  const markers = ids.map((id) => `a<a id="${id}" href="#fn1">[1]</a>`).join(' ');
  const backLinks = ids.map((id, at) => `<a href="#${id}">${at}</a>`).join(',');
  expect(markdownOf(`<p>${markers}</p><aside id="fn1"><span>(${backLinks})</span><p>Note.</p></aside>`)).toMatch(
    /\n\[\^1\]: Note\.$/,
  );
});

describe('limits', () => {
  it.each([
    ['just past the limit', '<div>'.repeat(511)],
    ['100,000 deep', '<div>'.repeat(100_000)],
    ['in tables', '<table><tr><td>'.repeat(50_000)],
    ['with self-closing tags that do not close', '<div/>'.repeat(100_000)],
  ])('refuses nesting %s', (_name, html) => {
    expect(() => convert(`${html}x`)).toThrow(ExtractionError);
  });

  it.each([
    ['at the limit', '<div>'.repeat(510)],
    ['in lists at the limit', '<ul><li>'.repeat(255)],
    ['unclosed items', `<ul>${'<li><span>a'.repeat(5000)}`],
    ['tags in a script', `<script>${'<div>'.repeat(5000)}</script>`],
  ])('accepts nesting %s', (_name, html) => {
    expect(convert(`${html}x`).markdown).toContain('x');
  });

  it('keeps the text of a table with huge spans, and warns', () => {
    const page = convert(pageWith(`<table>${'<tr><td rowspan=65534 colspan=1000>a<td>b'.repeat(500)}</table>`));
    expect(page.markdown.length).toBeLessThan(200_000);
    expect(page.markdown.match(/\bb\b/g)).toHaveLength(500);
    expect(page.warnings.join()).toContain('spans');
  });
});

it.each([
  ['<h2><button aria-expanded="false" aria-controls="a">Why?</button></h2><div id="a" hidden></div>', 'section "Why?"'],
  ['<h2><button aria-expanded="false">Why?</button></h2><div hidden></div>', 'section "Why?"'],
  ['<p>If <mjx-container class="MathJax"><svg><g></g></svg></mjx-container> holds.</p>', 'A formula has no source'],
])('warns of what is missing from %s', (content, warning) => {
  expect(convert(pageWith(content)).warnings.join()).toContain(warning);
});

it.each([
  ['aria-hidden="true"', true],
  ['aria-hidden="true" style="display: none"', false],
  ['aria-hidden="true" role="dialog"', false],
  ['aria-hidden="true" class="modal"', false],
])('prose in a block with %s is kept: %s', (attributes, isKept) => {
  const prose = '<p>Open the lower vent before the kiln passes two hundred degrees, and leave it open.</p>';
  expect(markdownOf(`<div ${attributes}>${prose}</div>`).includes('lower vent')).toBe(isKept);
});
