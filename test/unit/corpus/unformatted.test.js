import { format } from 'prettier';
import { expect, test } from 'vitest';
import { unformatted } from '../../../src/engine/corpus/files/unformatted.ts';

const PAGE = `---
title: "Kiln"
---

Firing
======

Fire *slowly* to __900__ degrees, as \\[the chart\\] and [this](chart.md#cones) say. Potters have done so since
2019. The offset is -5, and \`t < 900\` holds.

* one
    * nested

1) first
1) second

> \`\`\`js
> const kiln = new Kiln
> kiln.on('hot', t => { if (t > 900) return (t + 1) * 2 }, {'retry': true,})
> kiln.close() // when cold
> \`\`\`

***

Cone | Degrees
:--|--:
6 | 1222

~~~python
if hot:
    vent()
close('door')
~~~

\`\`\`yaml
kiln:
    name:   'big'
\`\`\`

\`\`\`ts
interface Kiln { size: number, name?: string }
type Load<Ware extends Pot = Pot, Shelf = number> = Promise<Ware> | { shelf: Shelf, isFull: boolean } | (() => Ware)
\`\`\`
`;

test.each([
  {},
  { singleQuote: true, semi: false, trailingComma: 'none', arrowParens: 'avoid', useTabs: true },
  { proseWrap: 'always', printWidth: 30, tabWidth: 4 },
  { proseWrap: 'never', endOfLine: 'crlf' },
])('Prettier with %j changes only the layout', async (options) => {
  const formatted = await format(PAGE, { parser: 'markdown', ...options });
  expect(formatted).not.toBe(PAGE);
  expect(unformatted(formatted)).toBe(unformatted(PAGE));
});

test.each([
  ['slowly', 'Slowly'],
  ['done so', 'doneso'],
  ['degrees,', '**degrees**,'],
  ['-5', '5'],
  ['2019', '2020'],
  ['t < 900', 't > 900'],
  ['#cones', '#cone'],
  ['======', '------'],
  ['title: "Kiln"', 'title: "Kiln"\nowner: me'],
  ['* one', '* one <!-- check -->'],
  ['t > 900', 't >= 900'],
  ['(t + 1) * 2', 't + 1 * 2'],
  ['close()', 'close'],
  ["'hot'", 'hot'],
  ['6 | 1222', '61 | 222'],
  ["close('door')", "    close('door')"],
  ['    name:', 'name:'],
  ['name?:', 'name:'],
  ['when cold', 'when warm'],
  ['kiln.close()', '// kiln.close()'],
  ['Promise<Ware> |', 'Promise<Ware> &'],
])('%j changed to %j is an edit', (before, after) => {
  expect(unformatted(PAGE.replace(before, after))).not.toBe(unformatted(PAGE));
});

test.each([
  ['`src/_.js`', '`src/*.js`'],
  ['`\\.js$`', '`.js$`'],
  ['`rm -rf /tmp/x`', '`rm -rf / tmp/x`'],
  ["`echo '$A'`", '`echo "$A"`'],
  ['\\` and ``a`_``', '\\` and ``a`*``'],
  ['`one\ntwo_`', '`one\ntwo*`'],
  ['a ` b\n\n`_`', 'a ` b\n\n`*`'],
])('inline code %j changed to %j is an edit', (before, after) => {
  expect(unformatted(`Run ${after} now.`)).not.toBe(unformatted(`Run ${before} now.`));
});

test("a span's backticks, their padding and its line breaks are layout", () => {
  expect(unformatted('* Run `` a_b\n  c `` *now*.')).toBe(unformatted('- Run `a_b c` _now_.'));
});
