// What the reader sees decides the meaning, however the page draws it.
import { describe, expect, it } from 'vitest';
import { convert, markdownOf, pageWith } from './engine.js';

const withSheet = (css, content) => convert(`<style>${css}</style>${pageWith(content)}`).markdown;

describe('a diff', () => {
  const block = (gone, come) => `<pre>[kiln]\n<span ${gone}>cone = 4</span>\n<span ${come}>cone = 6</span></pre>`;

  it.each([
    ['style="background:#fdd"', 'style="background:#dfd"'],
    ['style="background-color: rgba(248, 81, 73, 0.15)"', 'style="background-color: rgba(46, 160, 67, 0.15)"'],
    ['style="background: mistyrose"', 'style="background: hsl(120 60% 90%)"'],
    ['class="block bg-rose-100"', 'class="block bg-emerald-100"'],
    ['class="a"', 'class="b"'],
    ['class="c"', 'class="d"'],
  ])('that is marked by %s and %s keeps its signs', (gone, come) => {
    const sheet = `.a { background: oklch(93% 0.03 17) } .b { background-color: #e6ffec }
      :root { --Gone: #fdd } .c { background: var(--Gone) } .d { background: var(--come, #dfd) }`;
    expect(withSheet(sheet, block(gone, come))).toContain('```diff\n [kiln]\n-cone = 4\n+cone = 6\n```');
  });

  it.each([
    ['style="color:red"', 'style="color:green"'],
    ['style="background:#fdd"', 'style="background:#ffc"'],
    ['style="background:#dfd"', 'style="background:#eee"'],
  ])('is not made of %s and %s', (one, other) => {
    expect(markdownOf(block(one, other))).toBe('```\n[kiln]\ncone = 4\ncone = 6\n```');
  });
});

it.each([
  ['<input type="checkbox" checked>', '<input type="checkbox">'],
  ['<button role="switch" aria-checked="true"></button>', '<button role="switch" aria-checked="false"></button>'],
  ['<i class="fa-solid fa-circle-check"></i>', '<i class="fa-solid fa-xmark"></i>'],
  ['<svg><use href="/icons.svg#tick"/></svg>', '<svg><use xlink:href="#cross"/></svg>'],
  ['<span class="material-icons">done</span>', '<span class="material-icons">close</span>'],
  ['<img src="/i/yes.png" alt="">', '<img src="/i/no.png" alt="">'],
  ['<svg><path d="m4.5 12.75 6 6 9-13.5"/></svg>', '<svg><path d="M6 18 18 6M6 6l12 12"/></svg>'],
  ['<svg class="text-green-500"><path d="M0 0c1 2 3 4 5 6"/></svg>', '<svg class="text-red-500"><circle r="2"/></svg>'],
  ['<img src="/i/tick.svg?x=1">', '<i class="material-icons">check_box_outline_blank</i>'],
  ['<i class="check not-prose"></i><i class="cross" hidden></i>', '<i class="check check--off"></i>'],
  ['<span class="ja"></span>', '<span class="nein"></span>'],
  ['<span aria-hidden="true">✓</span><span class="sr-only">Oui</span>', '<span aria-hidden="true">✗</span>'],
])('a cell with %s says yes, and one with %s no', (yes, no) => {
  const sheet = String.raw`.ja::before { content: "\2713" } .nein:after { content: "✗" }`;
  const table = `<table><tr><th>Ware<th>Gas<th>Wood<tr><td>Mug<td>${yes}<td>${no}</table>`;
  expect(withSheet(sheet, table)).toContain('| Mug | ✓ | ✗ |');
});

it('a cell whose icon has a name says that name, and one with a chevron says nothing', () => {
  const cells = '<td><svg aria-label="Geplant"></svg><td><svg><path d="m6 9 6 6 6-6"/></svg>';
  expect(markdownOf(`<table><tr><th>Ware<th>Gas<th>Wood<tr><td>Mug${cells}</table>`)).toMatch(
    /\| Mug \| Geplant \| +\|/,
  );
});

it.each(['<td class="is-no-wrap border-red-200">', '<td><i class="check" style="visibility:hidden"></i>'])(
  'a cell that shows nothing says nothing: %s',
  (cell) => expect(markdownOf(`<table><tr><th>Ware<th>Gas<tr><td>Mug${cell}</table>`)).toMatch(/\| Mug \| +\|/),
);

it('a select box in a sentence or a cell gives its values', () => {
  const select = '<select><option>gas<option>wood</select>';
  expect(markdownOf(`<p>Fire with ${select} today.</p>`)).toBe('Fire with gas / wood today.');
  expect(markdownOf(`<table><tr><th>A<th>B<tr><td>Fuel<td>${select}</table>`)).toContain('| Fuel | gas / wood |');
});

it.each([
  '.a { display: block } @layer base { p.a { display: none } }',
  '.a { display: none } @container (min-width: 9em) { .a { display: block } }',
  '.a { display: none } @media not all and (max-width: 500px) { .a { display: block } }',
])('text is shown by %s', (sheet) => {
  expect(withSheet(sheet, '<p>Fire it.</p><p class="a">Vent it.</p><p>Cool it, and then open it.</p>')).toContain(
    'Vent',
  );
});

describe('a diagram', () => {
  it('that is kept from screen readers keeps the words that are drawn', () => {
    const words = '<text>Cold</text><text>Hot</text><text style="display:none">Hint</text>';
    expect(markdownOf(`<svg aria-hidden="true">${words}</svg>`)).toBe('**Diagram**\n\nCold · Hot');
  });

  it.each([
    '<text>Cold</text><text><tspan x="0">Very</tspan><tspan x="0">hot</tspan></text>',
    '<g><foreignObject><div><span>Cold</span></div></foreignObject></g><foreignObject><p>Very<br>hot</p></foreignObject>',
    '<switch><foreignObject><div>Cold</div></foreignObject><text>Cold</text></switch><text>Very h<tspan>ot</tspan></text>',
  ])('keeps its words: %s', (drawing) => {
    expect(markdownOf(`<figure><svg aria-label="States">${drawing}</svg></figure>`)).toBe(
      '**Diagram: States**\n\nCold · Very hot',
    );
  });

  it('from Graphviz keeps its arrows, as they are drawn', () => {
    const node = (id, label) => `<g class="node"><title>${id}</title><text>${label}</text></g>`;
    const edge = (ids, head, label = '') =>
      `<g class="edge"><title>${ids}</title><path d="M0,0C0,9 0,9 0,50"/><polygon points="0,${head}"/>${label}</g>`;
    const nodes = node('a', 'Cold') + node('b', 'Hot') + node('c', 'Base') + node('d', 'Alone');
    expect(markdownOf(`<svg>${nodes}${edge('a->b', 52, '<text>fire</text>')}${edge('c->a', 1)}</svg>`)).toBe(
      '**Diagram**\n\n- Cold → Hot: fire\n- Base — Cold\n- Alone',
    );
  });
});

describe('code', () => {
  const LINES = ['fire()', '', '  wait(9)'];
  const FENCE = `\`\`\`\n${LINES.join('\n')}\n\`\`\``;
  const each = (first, line) => LINES.map((text, at) => line(first + at, text));

  it.each([
    `<pre>${each(1, (n, text) => `<span class="n">${n}</span>${text}`).join('\n')}</pre>`,
    `<pre>${each(98, (n, text) => `<span class="num">${String(n).padStart(3)}</span> ${text}`).join('\n')}</pre>`,
    `<pre>${each(0, (n, text) => `<span class="l"><a href="#L${n}">${n}</a>${text}</span>`).join('\n')}</pre>`,
    `<pre>${each(41, (n, text) => `<div><div>${n}</div><div>${text}</div></div>`).join('')}</pre>`,
    `<pre>${each(7, (n, text) => `<b>${n}: </b>${text}`).join('<br>')}</pre>`,
    `<table>${each(12, (n, text) => `<tr><td>${n}<td><pre>${text}</pre>`).join('')}</table>`,
    `<div><div>${each(9, (n) => `<span>${n}</span>`).join('')}</div><pre>${LINES.join('\n')}</pre></div>`,
  ])('loses line numbers that count upward: %s', (html) => {
    expect(markdownOf(html)).toBe(FENCE);
  });

  it.each([
    ['<span class="mi">1</span> mug\n<span class="mi">2</span> bowl', '1 mug\n2 bowl'],
    ['<span class="k">1.</span> mug\n<span class="k">2.</span> bowl', '1. mug\n2. bowl'],
    ['<span style="color:#00f">1</span>,mug\n<span style="color:#00f">2</span>,bowl', '1,mug\n2,bowl'],
    ['id\n<b>1</b> mug\n<b>2</b> bowl', 'id\n1 mug\n2 bowl'],
    ['<b>10</b> PRINT\n<b>20</b> END', '10 PRINT\n20 END'],
    ['sleep <b>5</b>', 'sleep 5'],
    ['<u class="p">70</u> kiln-a (gas)\n<u class="p">71</u> kiln-b (wood)', '70 kiln-a (gas)\n71 kiln-b (wood)'],
    ['<i class="key">200</i>: fired()\n<i class="key">201</i>: cooled()', '200: fired()\n201: cooled()'],
    ['<span class="zahl">2030</span>,4\n<span class="zahl">2031</span>,9', '2030,4\n2031,9'],
    ['<b>0</b>  réussi\n<b>1</b>  four trop chaud', '0  réussi\n1  four trop chaud'],
  ])('keeps its own numbers: %s', (html, text) => {
    expect(markdownOf(`<pre>${html}</pre>`)).toBe(`\`\`\`\n${text}\n\`\`\``);
  });

  it('keeps a column of numbers that has a header', () => {
    const table = '<table><tr><th>In<th>Out<tr><td><pre>7\n8</pre><td><pre>a\nb</pre></table>';
    expect(markdownOf(table)).toMatch(/7\n *8/);
  });

  it('has the part that its dots unfold', () => {
    const code = '<pre>fire({<span>…</span><span class="more">cone: 6</span>})</pre>';
    expect(withSheet('.more { display: none }', code)).toContain('fire({cone: 6})');
  });

  it.each([
    '<b class="conum">(1)</b>',
    '<a id="co1"></a><img src="1.png" alt="1">',
    '<span>❶</span>',
    '<sup>1</sup>',
    '<i class="conum" data-value="1"></i>',
  ])('loses the mark %s, and says where it was', (mark) => {
    expect(markdownOf(`<pre>kiln \\\n  -v \\ ${mark}\n  -q</pre>`)).toBe(
      '```\nkiln \\\n  -v \\\n  -q\n```\n\nMark (1) is at line 2.',
    );
    expect(markdownOf(`<pre>kiln # ${mark}</pre>`)).toBe('```\nkiln # (1)\n```');
  });

  it.each([
    '<span><span>ston…re-6</span><span>stoneware-6</span></span>',
    '<span><span style="opacity:0">stoneware-6</span><em>stone...</em></span>',
    '<span>stoneware-6</span><span class="text-transparent">stoneware-6</span>',
  ])('has a value once that is drawn twice: %s', (value) => {
    expect(markdownOf(`<pre>use ${value}</pre>`)).toBe('```\nuse stoneware-6\n```');
  });

  it.each([
    '<div><div><button aria-haspopup="menu">kiln.toml<svg></svg></button><button>Copy</button></div><pre>a = 1</pre></div>',
    '<figure><figcaption><span role="button">kiln.toml</span></figcaption><div><pre>a = 1</pre></div></figure>',
    '<pre><div><button>kiln.toml</button><button>Kopieren</button></div><code>a = 1</code></pre>',
    '<div><div role="toolbar"><button role="combobox">kiln.toml</button></div><pre>a = 1</pre></div>',
  ])('keeps the name of its file: %s', (html) => {
    expect(markdownOf(html).replaceAll('*', '')).toBe('kiln.toml\n\n```\na = 1\n```');
  });

  it.each([
    ['Joined by <code>, </code>.', 'Joined by `, `.'],
    ['Das Präfix <tt>Bearer </tt> fehlt.', 'Das Präfix `Bearer ` fehlt.'],
    ['Append (<code>&nbsp;-v</code>) to it.', 'Append (` -v`) to it.'],
    ['Call <code>fire </code>twice.', 'Call `fire` twice.'],
    ['Call <code>\n  fire\n</code> twice.', 'Call `fire` twice.'],
  ])('in a sentence keeps the spaces that are its own: %s', (html, markdown) => {
    expect(markdownOf(`<p>${html}</p>`)).toBe(markdown);
  });
});
