import fc from 'fast-check';
import { expect, test } from 'vitest';
import { searchable } from '../../support/search-index.js';

const page = (title, ...paragraphs) => `# ${title}\n\n${paragraphs.join('\n\n')}\n`;

// In each pair the page that must lose has the name that wins a tie.
test.each([
  ['more pages link to it', { 'c.md': page('C', 'See [this](b.md).'), 'd/e.md': page('E', 'And [that](../b.md#x).') }],
  [
    'the words around a link to it match',
    { 'c.md': page('C', 'The kiln is [here](b.md), and not in the yard.', 'See [more](a.md).') },
  ],
  ['the rest of it matches', { 'b.md': page('One', 'The kiln cools.', '## More', 'A kiln.', '## Less', 'A kiln.') }],
])('of two equal passages, the first is on the page of which %s', async (_name, others) => {
  const twin = page('One', 'The kiln cools.');
  const { paths } = await searchable({ 'a.md': twin, 'b.md': twin, ...others });
  expect(paths('kiln cools')[0]).toBe('b.md');
});

const REFERENCE = page('Firing', `Glaze melts when the kiln is hot. ${'Other things happen too. '.repeat(8)}`);
const versions = ['1.2.0', '1.1.0', '1.0.1'].map((version) => `## ${version}\n\nGlaze melts, glaze melts.`);

test.each([
  ['release notes, by their title', page('Release 4.1', 'Glaze melts, glaze melts.'), 'glaze melts release'],
  ['release notes, by their headings', page('Verlauf', ...versions), 'glaze melts 1.2.0'],
  ['an index', page('Contents', '[Glaze melts](z.md), [glaze melts fast](z.md)'), 'contents glaze melts'],
  ['a source listing', page('Source of pot', `\`\`\`\n${'glaze.melts()\n'.repeat(90)}\`\`\``), 'glaze melts source'],
])('%s come after the reference unless the query asks for them', async (_name, text, asking) => {
  const { paths } = await searchable({ 'a.md': text, 'b.md': REFERENCE });
  expect([paths('glaze melts')[0], paths(asking)[0]]).toEqual(['b.md', 'a.md']);
});

const manual = await searchable({
  'door.md': page('Door lock', 'The door is not locked while hot. Could the lock fail? Open the hot kiln door.'),
  'faults.md': page(
    'Faults',
    `${'Some faults are rare. '.repeat(20)}\`could not lock the door of kiln "%s" while hot\``,
  ),
  'api.md': page('API', '`kiln.load_shelf(pots)`', 'Stacks pots.', '`kiln.load_shelves(pots)`', 'Stacks more.'),
  'vent.md': page('Vents', 'Fumes leave by the flue.'),
  'zh.md': page('缓存', '数据库连接池的大小。', '## 其他', '池连接库。'),
});

test('a pasted message finds its own words in their order, whatever its values', () => {
  expect(manual.paths('Error: could not lock the door of kiln "east" while hot')[0]).toBe('faults.md');
  expect(manual.paths('hot kiln door lock')[0]).toBe('door.md');
});

test('a quoted phrase gives only the passages that have it, small words too', () => {
  expect([manual.paths('"door of kiln"'), manual.paths('“door is not” kiln')]).toEqual([['faults.md'], ['door.md']]);
  expect(manual.hits('"库连接池"').map(({ heading }) => heading)).toEqual(['缓存']);
  expect(manual.ask('"door in kiln"')).toMatchObject({ absent: ['"door in kiln"'], isWeak: true });
});

test.each(['lod_shelf', 'kiln.laod_shelf', 'loadShelf', 'what does load_shlef do'])('%s finds load_shelf', (query) => {
  expect(manual.hits(query)[0].name).toBe('kiln.load_shelf');
  expect(manual.ask(query).corrected).toMatchObject([{ name: 'load_shelf' }]);
});

test('words that occur nowhere are named, and a weak match is called so', () => {
  expect(manual.ask('useHatch door lock')).toMatchObject({ absent: ['useHatch'], corrected: [], isWeak: true });
  expect(manual.ask('paint the garden door')).toMatchObject({ absent: ['paint', 'garden'], isWeak: true });
  expect(manual.ask('how do I open the door')).toMatchObject({ absent: [], isWeak: false });
  expect(manual.ask('kiln.load_shelf')).toMatchObject({ absent: [], isWeak: false });
});

test("a second phrasing's good hit comes before the first's weak ones, and each hit comes once", () => {
  const asked = ['get smoke out of the hot room', 'fumes flue', 'vent fumes'];
  const paths = manual.paths(...asked);
  expect([paths[0], paths.length, manual.ask(...asked).isWeak]).toEqual(['vent.md', new Set(paths).size, false]);
  expect(paths).toContain('door.md');
});

test('no query is taken for the syntax of SQL or of FTS5', () => {
  const piece = fc.oneof(
    fc.constantFrom('"', "'", '*', ' NEAR(', ' OR ', 'door', '-', '^', 'C#', '\0', '\ud800', '_', '\u0301', '池', ':'),
    fc.string({ unit: 'grapheme', maxLength: 3 }),
  );
  const property = fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
    for (const { score } of manual.ask(pieces.join('')).matches) expect(score).toBeGreaterThanOrEqual(0);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test('a page comes first for its title, also where longer titles begin with it and more pages link to those', async () => {
  const { paths } = await searchable({
    'a.md': page('POST /kilns/{id}/pots/{pot}/glazes', 'Post pots. Glazes pots of kilns by id.'),
    'b.md': page('POST /kilns/{id}/pots', 'Adds one. See [pots of kilns](a.md).'),
  });
  expect(paths('post /kilns/{id}/pots')).toEqual(['b.md', 'a.md']);
});

test.each([
  [
    'a manual page in one preformatted block',
    'a.md',
    `\`\`\`\n${'Glaze melts in the heat, and runs.\n'.repeat(40)}\`\`\``,
  ],
  [
    'a page of numbered sections',
    'a.md',
    ['1', '2', '3'].map((n) => `### 9.1.2.${n}. Step\n\nGlaze melts.`).join('\n\n'),
  ],
  ['a function called changes', 'changes.md', 'Glaze melts, glaze melts.'],
  ['a short reference page of links', 'a.md', '```\nglaze\n```\n\n[Glaze melts](z.md), [glaze melts fast](z.md)'],
])('%s is reference too', async (_name, path, text) => {
  const { paths } = await searchable({ [path]: page('Pots', text), 'b.md': REFERENCE });
  expect(paths('glaze melts')[0]).toBe(path);
});

test('a qualified name whose parts only occur apart is absent', () => {
  expect(manual.ask('door.open')).toMatchObject({ absent: ['door.open'], matches: [] });
});

test.each(['openWindow', 'open_window', 'door.openWindow', 'openWindow()', '--door-window'])(
  'the name %s occurs nowhere, so the pages with its parts are no hits',
  (query) => expect(manual.ask(query)).toMatchObject({ matches: [], absent: [query.replace('()', '')] }),
);

test('a name that occurs nowhere leaves the hits for the other words, for its member, and for its beginning', () => {
  expect(manual.paths('openWindow fumes')).toEqual(['vent.md']);
  expect(manual.hits('oven.load_shelf')[0].name).toBe('kiln.load_shelf');
  expect(manual.paths('load_s')).toEqual(['api.md', 'api.md']);
});

test("with several phrasings, each page's best hit comes first, and wrong ones do not drown the question", async () => {
  const sections = ['a', 'b', 'c'].map((name) => `## Step ${name}\n\nWedge the clay, and trim the foot.`);
  const { paths } = await searchable({
    'long.md': page('Throwing', ...sections),
    'answer.md': page('Cracks', 'Dry slowly against cracks.'),
    ...Object.fromEntries(['x', 'y', 'z'].map((name) => [`${name}.md`, page(name, 'Wedge clay. Trim a foot.')])),
  });
  const found = paths('why do my bowls get cracks', 'wedge clay', 'trim foot', 'wedge foot');
  expect(found.slice(0, 3)).toContain('answer.md');
  expect([new Set(found.slice(0, 5)).size, found.slice(5)]).toEqual([5, ['long.md', 'long.md']]);
});

test('a changelog comes after every page with much of the query, and is found for what only it has', async () => {
  const notes = ['2.0.0', '1.1.0', '1.0.0'].map(
    (version) => `## ${version}\n\nSlip casting moulds. Removed \`pourSlip\`.`,
  );
  const { paths } = await searchable({
    'CHANGELOG.md': page('Slip casting moulds', ...notes),
    'guide.md': page('Guide', `${'Other things happen. '.repeat(200)} Moulds suit some casting. A slip is wet.`),
  });
  expect([paths('slip casting moulds')[0], paths('slip casting moulds', 'casting slip')[0]]).toEqual([
    'guide.md',
    'guide.md',
  ]);
  expect(paths('pourSlip')[0]).toBe('CHANGELOG.md');
});
