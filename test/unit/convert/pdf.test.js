import { expect, test } from 'vitest';
import { convertResource } from '../../../src/engine/formats/convert.ts';
import { bodyOf, convert, FILLER } from '../../support/pdf-conversion.js';
import { at, book, FULL, leaflet, linesAt, pdfOf } from '../../support/pdf.js';

test('headings come from fonts, and a bold word or a bold term is none', async () => {
  const body = await bodyOf([
    at(72, 60, 'Kilns', { font: 'bold', size: 22 }),
    at(72, 100, 'Loading', { font: 'bold', size: 15 }),
    at(72, 130, [
      ['text', 'Load '],
      ['bold', 'slowly'],
      ['text', ', and '],
      ['italic', 'never'],
      ['text', ' with '],
      ['code', '--force'],
    ]),
    at(72, 160, 'Shelves', { font: 'bold', size: 12 }),
    at(72, 190, 'cone', { font: 'bold' }),
    at(92, 202, 'Bends at a known heat.'),
    at(72, 240, 'Firing', { font: 'bold', size: 15 }),
  ]);
  expect(body).toBe(
    '# Kilns\n\n## Loading\n\nLoad **slowly**, and *never* with `--force`\n\n### Shelves\n\n**cone**\n\nBends at a known heat.\n\n## Firing',
  );
});

test('a bookmark makes a heading of its plain line, or adds one, and a printed table of contents goes', async () => {
  const titles = ['Clay', 'Glaze', 'Heat'];
  const contents = linesAt(
    72,
    100,
    titles.map((title, row) => `${row + 1} ${title} . . . . . . . . . . ${row + 2}`),
  );
  const body = await bodyOf(
    [contents, at(72, 200, '1 Clay'), at(72, 230, 'Wedge it.'), at(72, 300, '2 Glaze'), at(72, 400, 'Go slowly.')],
    {
      bookmarks: titles.map((title, row) => [title, 0, 188 + row * 100]),
    },
  );
  expect(body).toBe('## 1 Clay\n\nWedge it.\n\n## 2 Glaze\n\n## Heat\n\nGo slowly.');
});

test('a paragraph and code go on across pages, past running heads and a footnote', async () => {
  const framed = (number, items) => [at(72, 40, 'Chapter 4: Kilns'), ...items, at(300, 760, `Page ${number}`)];
  const { markdown } = await convert(
    pdfOf([
      framed(1, [
        at(72, 100, [
          ['text', 'The distribution of a run-time.'],
          ['raised', '1'],
        ]),
        linesAt(72, 130, [`${FULL} dis-`, `tribution ${FULL.slice(4, 92)} run-`, `time ${FULL.slice(4)}`]),
        at(
          72,
          720,
          [
            ['raised', '1'],
            ['text', ' Or so.'],
          ],
          { size: 8 },
        ),
      ]),
      framed(2, [
        at(72, 100, 'of them.'),
        linesAt(90, 130, ['if hot:', '    wait(1)  # s', '', '    retry()'], { font: 'code' }),
      ]),
      framed(3, [at(90, 100, '    log("done")', { font: 'code' }), at(72, 130, 'The end.')]),
    ]),
  );
  expect(markdown).toBe(
    `# kiln.pdf\n\nThe distribution of a run-time.[^1]\n\n${FULL} distribution ${FULL.slice(4, 92)} run-time ${FULL.slice(4)} of them.\n\n` +
      '```\nif hot:\n    wait(1)  # s\n\n    retry()\n    log("done")\n```\n\nThe end.\n\n[^1]: Or so.\n',
  );
});

test("a long table's rows at the edges of its pages are no running heads", async () => {
  const row = (number) => [
    at(72, 80 + (number % 10) * 24, `REG ${number}`),
    at(200, 80 + (number % 10) * 24, 'read only'),
  ];
  const pages = [0, 1, 2, 3].map((page) => Array.from({ length: 10 }, (_, number) => row(page * 10 + number)).flat());
  const { markdown } = await convert(pdfOf(pages));
  expect([markdown.match(/^\| REG \d+ \| read only \|$/gm).length, markdown.match(/^\| ---/gm).length]).toEqual([
    40, 1,
  ]);
});

test('code in a large size is code, and letters spread over columns stay one name', async () => {
  const spread = 'BT 72 600 Td /code 10 Tf [(kiln) -150 (.) -150 (fire) -900 (now)] TJ ET';
  expect(await bodyOf([linesAt(72, 100, ['// Heat', 'fire();'], { font: 'code', size: 12 }), spread])).toBe(
    '```\n// Heat\nfire();\n```\n\n```\nkiln.fire now\n```',
  );
});

test('lists nest by their indent, and hold their code', async () => {
  const body = await bodyOf([
    at(80, 100, '1. Wedge'),
    linesAt(100, 116, ['• by hand', '• by mill']),
    at(120, 150, 'mill --slow', { font: 'code' }),
    at(80, 176, '2. Throw'),
  ]);
  expect(body).toMatch(/^1\. Wedge\n+ {3}- by hand\n+ {3}- by mill\n+ {5}```\n {5}mill --slow\n {5}```\n+2\. Throw$/);
});

test('two columns are read one after the other, and a box drawn late goes back to its place', async () => {
  const column = (x, word) => linesAt(x, 100, Array(6).fill(`${word} of the kiln is loaded from the back and side`));
  const { markdown } = await convert(
    pdfOf([
      [column(72, 'left'), column(320, 'next')],
      [at(72, 100, 'Before.'), at(72, 200, 'After.'), at(72, 150, 'boxed()', { font: 'code' })],
    ]),
  );
  expect(markdown.match(/left|next|Before|boxed|After/g).join()).toMatch(/^(left,){6}(next,){6}Before,boxed,After$/);
});

test('a link keeps its words, and one to a script is only text', async () => {
  const links = [
    [0, [90, 90, 134, 103], 'https://a.test/m'],
    [0, [70, 120, 100, 133], 'javascript:alert(1)'],
  ];
  const body = await bodyOf([at(72, 100, 'See the notes for *more*.'), at(72, 130, 'Click')], { links });
  expect(body).toBe('See [the notes](https://a.test/m) for \\*more\\*.\n\nClick');
});

test('a regular table is one, and one in doubt stays aligned with a warning', async () => {
  const row = (y, cells, style) => cells.flatMap((cell, column) => (cell ? at(72 + column * 120, y, cell, style) : []));
  const sure = [
    row(100, ['Cone', 'Heat'], { font: 'bold' }),
    row(116, ['6', '1222']),
    at(192, 128, 'degrees'),
    row(144, ['10', '1285']),
  ];
  expect(await bodyOf(sure)).toBe('| **Cone** | **Heat** |\n| --- | --- |\n| 6 | 1222 degrees |\n| 10 | 1285 |');

  const { markdown, warnings } = await convert(
    pdfOf([
      [row(100, ['Glaze', 'Cone', 'Look']), row(116, ['', '6', 'matt']), row(132, ['Ash', '10', 'runny']), FILLER],
    ]),
  );
  expect(markdown).toMatch(/```text\nGlaze {19}Cone {20}Look\n {24}6 {23}matt\nAsh {21}10 {22}runny\n```/);
  expect(markdown).toContain('*(The table below could not be read surely. It is set as on page 1 of the PDF.)*\n\n```');
  expect(warnings).toEqual(['A table on page 1 of the PDF could not be read surely, and stays as aligned text.']);
});

test('a long PDF gives a page a chapter, unless it is wanted whole', async () => {
  const bytes = book(['Clay', 'Glaze and heat']);
  const { markdown, parts } = await convert(bytes);
  expect(markdown).toBe(
    '# The Kiln Book\n\n## Contents\n\n- [1 Clay](#/clay)\n- [2 Glaze and heat](#/glaze-and-heat)\n',
  );
  expect(parts.map(({ name, title }) => [name, title])).toEqual([
    ['clay', '1 Clay'],
    ['glaze-and-heat', '2 Glaze and heat'],
  ]);
  expect(parts[0].markdown).toMatch(/^# 1 Clay\n\n\[See the end.\]\(#\/glaze-and-heat\)/);
  const whole = await convert(bytes, { isWhole: true });
  expect([whole.parts, whole.markdown]).toEqual([[], expect.stringContaining('[See the end.](#2-glaze-and-heat)')]);
});

const PICTURE = 'q 600 0 0 780 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q';
const KEY = `<${'ab'.repeat(32)}>`;

test.each([
  ['scanned', pdfOf([[PICTURE]]), /no text: it seems to be scanned/],
  [
    'encrypted',
    pdfOf([[]], { trailer: `/ID [<00> <00>]/Encrypt <</Filter/Standard/V 1/R 2/P -4/O ${KEY}/U ${KEY}>>` }),
    /encrypted with a password/,
  ],
  ['cut off', leaflet('Wedge it.').subarray(0, 700), /damaged: it is cut off/],
  ['garbled', Buffer.from('%PDF-1.7\nnothing\n%%EOF'), /damaged: Invalid PDF structure/],
  ['too long', pdfOf(Array(5001).fill([])), /5001 pages, and the limit is 5000/],
])('a PDF that is %s is refused by its cause', (_name, bytes, message) =>
  expect(convert(bytes)).rejects.toThrow(message),
);

test('a scanned page among others is named, and a blank one is not', async () => {
  const { markdown, warnings } = await convert(pdfOf([[FILLER], [], [PICTURE], [at(72, 100, 'After.')]]));
  expect(markdown).toMatch(/of them\.\n\n\*\(No text could be read on page 3 of the PDF, .*\n\nAfter\.\n$/);
  expect(warnings).toEqual(['No text could be read on page 3 of the PDF, which may be scanned or damaged.']);
});

test("a PDF's script does not run", async () => {
  const catalog = '/OpenAction <</S/JavaScript/JS (globalThis.ranFromPdf = true)>>';
  expect(await bodyOf([at(72, 100, 'Quiet.')], { catalog })).toBe('Quiet.');
  expect(globalThis.ranFromPdf).toBeUndefined();
});

test('a page that shows how a PDF begins is no PDF', async () => {
  const bytes = Buffer.from('# Files\n\nIt begins so:\n\n    %PDF-1.7\n    1 0 obj\n');
  expect((await convertResource({ bytes, contentType: 'text/markdown' }, {})).strategy).toBe('verbatim');
});
