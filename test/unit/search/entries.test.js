import { expect, test } from 'vitest';
import { findSection, guessSection, linesOfHit } from '../../../src/engine/search/section.ts';
import { searchable } from '../../support/search-index.js';

const ENTRIES = {
  setting: `- \`soak_time\` (\`integer\`): ${'How long the heat is held. '.repeat(9)}\n\n  \`\`\`\n  soak_time = 5\n\n  \`\`\`\n\n`,
  short: '- `cool_rate`: Degrees an hour.\n',
  flags: '- **--[no-]vent**\n- **--vent=\\<hole>**: Opens a hole.\n\n  - `top`: The upper one.\n\n',
  dotted: '- **shelf.\\<name>.height**: In inches.\n\n',
  row: '| `E12` | Too hot. |\n',
  options: '`-q`  \n`--quiet`\n\nSays nothing.\n\n',
  decorator: '`@kiln.fired(cone)`\n\nMarks a pot.\n\n- `cone`: How hot.\n\n',
  member: '`join()`\n\nStacks the shelves.\n\n',
  anchored: '<a id="kiln.Rack.join"></a>`join()`\n\nLinks the racks.\n',
};
const HEADER = '| Code | Meaning |\n| --- | --- |\n';
const { setting, short, flags, dotted, row, options, decorator, member, anchored } = ENTRIES;
const FILE = [
  '---\ntitle: "Kiln"\n---\n\n# Kiln\n\n',
  setting + short + flags + dotted,
  `All of these are read at the start.\n\n${HEADER}| \`E11\` | Too cold. |\n${row}\n## API\n\n`,
  options + decorator,
  '`class kiln.Tray`\n\nHolds pots.\n\n`join()`\n\nGlues the trays.\n\n`class kiln.Shelf`\n\nHolds trays.\n\n',
  member + anchored,
].join('');
const lineOf = (text) => FILE.slice(0, FILE.indexOf(text)).split('\n').length;
const { hits } = await searchable({ 'kiln.md': FILE });

test.each([
  ['soak_time', setting],
  ['cool_rate', short],
  ['--vent', flags],
  ['--no-vent', flags],
  ['shelf.<name>.height', dotted],
  ['E12', row, HEADER],
  ['--quiet', options],
  ['@fired', decorator],
  ['Shelf.join', member],
  ['Rack.join', anchored],
])('%s is read alone, and its hit is that entry', (name, text, header = '') => {
  const expected = { text: header + text, line: lineOf(text) };
  expect(findSection(FILE, name)).toEqual(expected);
  const [{ heading, line }] = hits(name);
  expect(findSection(FILE, heading, line)).toEqual(expected);
  expect(linesOfHit(FILE, line)).toEqual([line, line + text.trimEnd().split('\n').length]);
});

test("the text after a list is its section's, and another class's member is no answer", () => {
  expect(hits('read at the start')[0]).toMatchObject({ heading: 'Kiln', name: undefined });
  expect([findSection(FILE, 'Door.join'), guessSection(FILE, 'Door.join')]).toEqual([undefined, undefined]);
});

test.each([
  ['CFG-SOAK-TIME', setting],
  ['docs/kiln-run.txt---no-vent', flags],
  ['cmdoption-kiln-quiet', options],
  ['CFG-SOAK', undefined],
])('the anchor %s, which the file lacks, leads to the entry that it is named after', (anchor, text) => {
  expect(guessSection(FILE, anchor)?.text).toBe(text);
});

const DIRECTIVES = {
  'core.md':
    '# Core\n\n## Vent Directive\n\nOpens.\n\n- **Vent all**: Every hole.\n\n## MaxHeat Directive\n\nCaps it.\n\n`MaxHeat 900`\n\n### Warning: MaxHeat too low\n\nMaxHeat, MaxHeat.\n\n## (5) KILN_BUSY\n\nWait.\n',
  'tips.md': '# Dangerous use of MaxHeat and SoakTime\n\n* **coolRate** `number` - Degrees.\n',
  'long.md': '# Pragmas\n\nThe first.\n\n<a id="p_cone"></a>The cone.\n\nIt bends.\n',
};

test.each([
  ['Vent', 'core.md', '## Vent Directive'],
  ['MaxHeat', 'core.md', '## MaxHeat Directive'],
  ['KILN_BUSY', 'core.md', '## (5) KILN_BUSY'],
  ['coolRate', 'tips.md', '* **coolRate** `number` - Degrees.'],
])('%s is found where it is defined, not where it is mentioned or shown', async (name, path, firstLine) => {
  const [hit] = (await searchable(DIRECTIVES)).hits(name);
  const { text, line } = findSection(DIRECTIVES[path], name);
  expect([hit.path, hit.line, text.split('\n')[0]]).toEqual([path, line, firstLine]);
});

test('a mention is no entry, a missing flag is not guessed, and an anchor in a section is read from there', () => {
  expect([findSection(DIRECTIVES['tips.md'], 'SoakTime'), guessSection(FILE, '--very-quiet')]).toEqual([
    undefined,
    undefined,
  ]);
  expect(findSection(DIRECTIVES['long.md'], 'p_cone')).toEqual({
    line: 5,
    text: expect.stringMatching(/^<a.*cone\.\n\nIt bends/),
  });
});
