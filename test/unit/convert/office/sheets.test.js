import { expect, test } from 'vitest';
import { xlsx } from '../../../support/office.js';
import { bodyOf } from './body.js';

const sheet = async (rows, more, options) =>
  (await bodyOf(xlsx([{ rows, ...more }], options))).replace('## Log\n\n', '');
const table = (...rows) =>
  rows
    .map((row) => `| ${row} |`)
    .toSpliced(1, 0, '| --- | --- |')
    .join('\n');

test.each([
  [45323, 14, '2024-02-01'],
  [45323.75, 'd mmm yyyy h:mm AM/PM', '1 Feb 2024 6:00 PM'],
  [45323, '[$-F800]dddd, mmmm dd, yyyy', '2024-02-01'],
  [1.25, 46, '30:00:00'],
  [0.256, '0.0%', '25.6%'],
  [-1234.5, '$#,##0.00_);($#,##0.00)', '($1,234.50)'],
  [7, '000', '007'],
  [0.30000000000000004, 0, '0.3'],
  [123456789012345, 0, '123456789012345'],
])('%s in the format %s shows as %s', async (value, format, shown) => {
  expect(await sheet([[`<c s="1"><v>${value}</v></c>`]], {}, { formats: [format] })).toBe(shown);
});

test('dates may count from 1904, or be stored as text', async () => {
  const rows = [
    ['A', 'B'],
    ['<c s="1"><v>43861</v></c>', '<c s="2" t="d"><v>2024-02-01T18:30:00Z</v></c>'],
  ];
  expect(await sheet(rows, {}, { formats: [14, 22], settings: 'date1904="1"' })).toBe(
    table('A | B', '2024-02-01 | 2024-02-01 18:30'),
  );
});

test('a formula shows its saved result, or else itself', async () => {
  const rows = [
    ['A', 'B'],
    ['<c><f>1+1</f><v>2</v></c>', '<c><f>SUM(A:A)</f><v/></c>'],
    ['<c t="e"><v>#DIV/0!</v></c>', '<c t="b"><v>1</v></c>'],
  ];
  expect(await sheet(rows)).toBe(table('A | B', '2 | `=SUM(A:A)`', '#DIV/0! | TRUE'));
});

test('a text keeps its lines, its struck words, its link and its note', async () => {
  const sharedStrings =
    '<si><t>a|b_x000D_\nc</t><rPh><t>aid</t></rPh></si><si><r><rPr><strike/></rPr><t>old</t></r><r><t> new</t></r></si>';
  const more = '<hyperlinks><hyperlink ref="A1" r:id="link"/></hyperlinks>';
  const comments = '<comment ref="B1"><text><t>In °C</t></text></comment>';
  const rows = [
    ['A', 'B'],
    ['<c t="s"><v>0</v></c>', '<c t="s"><v>1</v></c>'],
  ];
  expect(await sheet(rows, { more, comments }, { sharedStrings })).toBe(
    `${table('[A](https://kiln.test/guide) | B[^1]', 'a\\|b<br>c | ~~old~~ new')}\n\n[^1]: In °C`,
  );
});

test('titles and remarks stand beside the tables, and an empty row within one does not part it', async () => {
  const rows = [
    ['Firings'],
    ['Clay', 'Cone'],
    ['Red', 4],
    [],
    ['White', 6],
    ['Black'],
    [],
    ['Costs'],
    ['Item', 'Price'],
    ['Gas', 9],
    [],
    ['Without tax'],
  ];
  expect((await sheet(rows)).split('\n\n')).toEqual([
    'Firings',
    table('Clay | Cone', 'Red | 4', 'White | 6', 'Black |').replace('|  |', '| |'),
    'Costs',
    table('Item | Price', 'Gas | 9'),
    'Without tax',
  ]);
});

test('a header of two rows gives each column one name, and far cells cost no room', async () => {
  const rows = [['Size'], ['W', 'H'], '<row r="1048576"><c r="A1048576"><v>1</v></c><c><v>2</v></c></row>'];
  const merged = { more: '<mergeCells><mergeCell ref="B1:C1"/><mergeCell ref="A1:A2"/></mergeCells>' };
  expect(await sheet(rows)).toBe(`Size\n\n${table('W | H', '1 | 2')}`);
  expect(
    await sheet(
      [
        ['Pot', 'Size'],
        ['', 'W', 'H'],
        ['Mug', 1, 2],
      ],
      merged,
    ),
  ).toBe('| Pot | Size W | Size H |\n| --- | --- | --- |\n| Mug | 1 | 2 |');
});

test('what a reader can unhide is kept and marked', async () => {
  const rows = [['A', 'B'], '<row hidden="1"><c><v>1</v></c><c><v>2</v></c></row>'];
  const sheets = [
    { name: 'Old', state: 'hidden', rows, more: '<cols><col min="2" max="2" hidden="1"/></cols>' },
    { name: 'Macro', state: 'veryHidden', rows },
    { name: 'Empty', rows: [] },
  ];
  expect(await bodyOf(xlsx(sheets))).toBe(`## Old (hidden)\n\n${table('A | B (hidden)', '1 (hidden) | 2')}`);
});

test('a header is found below remarks, by its width or where the file says that a table begins', async () => {
  const wide = [
    ['Exported', 'May'],
    ['A', 'B', 'C', 'D'],
    [1, 2, 3, 4],
  ];
  expect(await sheet(wide)).toContain('May |\n\n| A | B | C | D |\n| --- |');
  const stated = { more: '<tableParts><tablePart r:id="table"/></tableParts>', table: '<table ref="A2:B3"/>' };
  expect(
    await sheet(
      [
        ['Exported', 'May'],
        [2023, 2024],
        [1, 2],
      ],
      stated,
    ),
  ).toContain(`\n\n${table('2023 | 2024', '1 | 2')}`);
});

test('tables side by side are parted, but not rows that go on across an empty column', async () => {
  const rows = [
    ['A', 'B', '', 'C', 'D'],
    [1, 2, '', 3, 4],
  ];
  expect(await sheet([...rows, [5, 6]])).toBe(`${table('A | B', '1 | 2', '5 | 6')}\n\n${table('C | D', '3 | 4')}`);
  expect(await sheet(rows)).toContain('| 1 | 2 | 3 | 4 |');
});

test('one column of values is a list under its name', async () => {
  expect(await sheet([['Cone'], [4], [6]])).toBe('**Cone**\n\n- 4\n- 6');
});
