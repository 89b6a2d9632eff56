import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { read } from '../../../dist/index.js';
import { offprint } from '../../support/command.js';
import { connectMcp, projectFolder } from '../../support/mcp-client.js';
import { storeCorpus } from '../../support/stored-corpus.js';

const FARE = '`fare(zone)`\n\nIn cents.\n\n';
const GUIDE = `# Guide\n\n## Fares\n\n${FARE}## Routes\n\nNorth.\n`;

function project() {
  const cwd = projectFolder();
  storeCorpus(join(cwd, 'docs/ferry'), { 'guide.md': GUIDE });
  storeCorpus(join(cwd, 'docs/tram'), { 'api.md': '# API\n\n## fare\n\nFree.\n' });
  return cwd;
}

test('read takes a file, a URL, a hit or a name, and gives a page or a part', async () => {
  const dirs = [project()];
  const text = async (path, options) => (await read(path, { dirs, ...options })).text;
  expect([await text('docs/ferry/guide.md'), await text('https://docs.example.com/guide')]).toEqual([GUIDE, GUIDE]);
  for (const [path, options] of [
    ['ferry/guide.md', { section: 'Routes' }],
    ['https://docs.example.com/guide#routes'],
    ['docs/ferry/guide.md:9'],
    ['docs/ferry/guide.md', { line: 9 }],
  ])
    expect(await text(path, options), path).toBe('## Routes\n\nNorth.\n');
  expect(await read('fare', { dirs })).toMatchObject({
    text: FARE,
    line: 5,
    namesakes: [join(dirs[0], 'docs/tram/api.md:3')],
  });
  expect(await text('tram', { section: 'fare' })).toBe('## fare\n\nFree.\n');
  expect((await read(join(dirs[0], 'docs/ferry/guide.md'))).text).toBe(GUIDE);
});

test.each([
  ['', {}, /^path: /],
  ['ferry/guide.md', { line: 0 }, /^line: /],
  ['ferry/guide.md', { line: 99 }, /only 11 lines/],
  ['ferry/guide.md', { section: 'Tickets' }, /no section "Tickets"/],
  ['ferry/_manifest.json', {}, /not a page/],
  ['timetable', {}, /no entry of that name/],
])('read("%s", %o) is refused', (path, options, message) =>
  expect(read(path, { dirs: [project()], ...options })).rejects.toThrow(message),
);

test('the command prints the text on stdout, and where it is from on stderr', async () => {
  const cwd = project();
  expect(await offprint(['read', 'docs/ferry/guide.md', '--section', 'fare'], { cwd })).toMatchObject({
    status: 0,
    stdout: '`fare(zone)`\n\nIn cents.\n',
    stderr: 'docs/ferry/guide.md:5  docs/ferry\n',
  });
  expect(await offprint(['read', 'none.md'], { cwd })).toMatchObject({ status: 2, stdout: '' });
});

test("list_docs gives a large manual's chapters and folders, and every page when asked", async () => {
  const cwd = projectFolder();
  const many = (prefix) => Array.from({ length: 90 }, (_, n) => [`${prefix}${n}.md`, `# Page ${n}\n`]);
  const contents = '# Ferries\n\n- [One](p10.md)\n  - [Detail](p11.md)\n- [Two](p20.md#top)\n';
  storeCorpus(join(cwd, 'ferry'), Object.fromEntries([['index.md', contents], ...many('p'), ...many('api/')]));
  const agent = await connectMcp({ cwd });
  onTestFinished(agent.close);
  const lines = async (input) => (await agent.call('list_docs', input)).inner.split('\n');
  expect(await lines({ path: 'ferry' })).toEqual([
    'ferry/index.md: Ferries',
    'ferry/p10.md: Page 10',
    'ferry/p20.md: Page 20',
    'ferry/api/: 90 pages',
  ]);
  expect([(await lines({ path: 'ferry/api/' })).length, (await lines({ path: 'ferry', all: true })).length]).toEqual([
    90, 181,
  ]);
});
