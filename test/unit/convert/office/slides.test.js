import { expect, test } from 'vitest';
import { line, placeholder, pptx, textBox } from '../../../support/office.js';
import { bodyOf } from './body.js';

const slide = async (shapes, related) => (await bodyOf(pptx([{ shapes, ...related }]))).replace('## Slide 1\n\n', '');
const frame = (content) =>
  `<p:graphicFrame><a:graphic><a:graphicData>${content}</a:graphicData></a:graphic></p:graphicFrame>`;

test('slides come in the order of the show, with their notes and without their numbers and footers', async () => {
  const slides = [
    { shapes: placeholder('ctrTitle', line('Kilns')) + placeholder('subTitle', line('A talk')) },
    {
      shapes:
        placeholder('body', line('Shelves') + line('Wash', '<a:pPr lvl="1"/>')) +
        placeholder('title', line('Loading')) +
        placeholder('ftr', line('Studio')),
      notes: placeholder('body', line('Go slowly.')) + placeholder('sldNum', line('2')),
    },
    { shapes: placeholder('body', line('Spare', '<a:pPr><a:buNone/></a:pPr>')), attributes: 'show="0"' },
  ];
  expect(await bodyOf(pptx(slides))).toBe(
    '# Kilns\n\nA talk\n\n## Slide 2: Loading\n\n- Shelves\n  - Wash\n\n> **Speaker notes**\n>\n> Go slowly.\n\n## Slide 3 (hidden)\n\nSpare',
  );
});

test('numbers, links, symbols and code are kept', async () => {
  const numbered = '<a:pPr><a:buAutoNum type="arabicPeriod" startAt="3"/></a:pPr>';
  const lines = [
    line('Read', numbered, '<a:hlinkClick r:id="link"/>'),
    line('Done \uf0fc', numbered, '<a:sym typeface="Wingdings"/>'),
    ...['fire(', '  6)'].map((text) => line(text, '', '<a:latin typeface="Courier New"/>')),
  ];
  expect(await slide(textBox(0, 0, lines.join('')))).toBe(
    '3. [Read](https://kiln.test/guide)\n4. Done ✓\n\n```\nfire(\n  6)\n```',
  );
});

test('text boxes are read by their place: labels row by row, and passages column by column', async () => {
  const boxes = (below) =>
    textBox(100, 100, below('d')) + textBox(100, 0, line('b')) + textBox(0, 100, below('c')) + textBox(0, 0, line('a'));
  expect((await slide(boxes(line))).split('\n\n').join('')).toBe('abcd');
  expect((await slide(boxes((text) => line(text) + line(text)))).split('\n\n').join('')).toBe('accbdd');
});

test('a table keeps its merged cells', async () => {
  const cell = (text, attributes = '') => `<a:tc ${attributes}><a:txBody>${line(text)}</a:txBody></a:tc>`;
  const rows = [
    cell('Clay') + cell('Cone'),
    cell('Red', 'rowSpan="2"') + cell('4'),
    cell('', 'vMerge="1"') + cell('6'),
  ];
  expect(
    await slide(frame(`<a:tbl><a:tblPr firstRow="1"/>${rows.map((row) => `<a:tr>${row}</a:tr>`).join('')}</a:tbl>`)),
  ).toBe('| Clay | Cone |\n| --- | --- |\n| Red | 4 |\n| Red | 6 |');
});

test('a chart is the table of its values', async () => {
  const points = (...values) => values.map((value, at) => `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`).join('');
  const series = `<c:tx>${points('Cracked')}</c:tx><c:cat>${points('May', 'June')}</c:cat><c:val><c:formatCode>0%</c:formatCode>${points(0.25, 0.1)}</c:val>`;
  const chart = `<c:chart><c:title>${line('Losses')}</c:title><c:ser>${series}</c:ser></c:chart>`;
  expect(await slide(frame('<c:chart r:id="chart"/>'), { chart })).toBe(
    '**Chart: Losses**\n\n| | Cracked |\n| --- | --- |\n| May | 25% |\n| June | 10% |',
  );
});

test('SmartArt is its outline', async () => {
  const points = ['Dry', 'Fire', 'Bisque'].map(
    (text) => `<dgm:pt modelId="${text}"><dgm:t>${line(text)}</dgm:t></dgm:pt>`,
  );
  const ties = [
    ['top', 'Fire', 1],
    ['top', 'Dry', 0],
    ['Fire', 'Bisque', 0],
  ].map(([from, to, at]) => `<dgm:cxn srcId="${from}" destId="${to}" srcOrd="${at}"/>`);
  const diagramData = ['<dgm:pt modelId="top" type="doc"/>', ...points, ...ties].join('');
  expect(await slide(frame('<dgm:relIds r:dm="diagramData"/>'), { diagramData })).toBe('- Dry\n- Fire\n  - Bisque');
});
