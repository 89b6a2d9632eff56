import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { FolderStore } from '../../../native-host/folder/store.ts';
import { filesIn, offprint, scratchFolder } from '../../support/command.js';
import { mirror } from '../../support/mirror.js';
import { doc, docsAt, reply } from '../../support/site.js';
import { exerciseStore, STORE_CONTRACT } from '../../support/store-contract.js';

const manual = () => ({
  '/docs/': doc('Home', { links: ['a.html', 'sub/b'] }),
  ...docsAt('/docs/', ['a.html', 'sub/b']),
});

function put(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(join(dir, path, '..'), { recursive: true });
    fs.writeFileSync(join(dir, path), content);
  }
}

test('the store on disk keeps the contract', async () => {
  const dir = scratchFolder();
  new FolderStore(dir).create();
  expect(await exerciseStore(() => new FolderStore(dir))).toEqual(STORE_CONTRACT);
});

test("promise 5: the user's own files are neither overwritten nor removed", async () => {
  const m = await mirror(manual());
  const mine = { 'index.md': 'mine', 'A.md': 'mine too', 'llms.txt': '# Mine', 'sub/notes.txt': 'notes' };
  put(m.output, mine);
  expect((await m.run()).notices).toEqual([
    expect.stringMatching(/^llms\.txt is not/),
    expect.stringMatching(/^index\.md is not/),
  ]);
  m.site.routes['/docs/sub/b'] = reply('', 404);
  expect((await m.run()).files).toMatchObject({ removed: ['sub/b.md'] });
  expect(filesIn(m.output)).toMatchObject(mine);
  expect(m.paths().filter((path) => /^(a|index)-\w{8}\.md$/.test(path))).toHaveLength(2);
});

test('promise 5: an edited page stays until the site changes it, and is then set aside', async () => {
  const m = await mirror(manual());
  await m.run();
  put(m.output, { 'a.md': 'edit of a', 'sub/b.md': 'edit of b' });
  expect((await m.run()).notices).toEqual([
    expect.stringMatching(/^a\.md has your edits/),
    expect.stringMatching(/^sub\/b\.md has your edits/),
  ]);
  expect(m.pages()['a.md']).toBe('edit of a');
  Object.assign(m.site.routes, { '/docs/a.html': doc('Rewritten'), '/docs/sub/b': reply('', 404) });
  expect((await m.run()).notices).toHaveLength(2);
  expect(m.pages()).toMatchObject({
    'a.md': expect.stringContaining('Rewritten'),
    'a.edited.md': 'edit of a',
    'sub/b.edited.md': 'edit of b',
  });
});

test.each(['sub', '.offprint', '_urls.txt'])(
  'promise 5: nothing is written through a symbolic link at %s',
  async (name) => {
    const m = await mirror(manual());
    const outside = scratchFolder();
    fs.mkdirSync(m.output);
    fs.symlinkSync(name.endsWith('.txt') ? join(outside, 'target') : outside, join(m.output, name));
    await expect(m.run()).rejects.toMatchObject({ name: 'StorageError', message: expect.stringContaining(name) });
    expect(fs.readdirSync(outside)).toEqual([]);
  },
);

test.each([
  ['names a path outside', (manifest) => (manifest.pages[1].outputPath = '../victim.md'), 'damaged'],
  ['has a newer format', (manifest) => (manifest.formatVersion = 2), 'newer'],
  ["is another tool's", (manifest) => delete manifest.formatVersion, 'foreign'],
])('a manifest that %s is refused, and the folder left untouched', async (_name, spoil, code) => {
  const m = await mirror(manual());
  await m.run();
  const manifest = m.manifest();
  spoil(manifest);
  put(m.output, { '_manifest.json': JSON.stringify(manifest), '../victim.md': 'safe' });
  const before = filesIn(join(m.output, '..'));
  await expect(m.run()).rejects.toMatchObject({ name: 'StorageError', code });
  expect(filesIn(join(m.output, '..'))).toEqual(before);
});

test("refuses to replace one section's corpus with another's", async () => {
  const m = await mirror({ ...manual(), '/blog/': doc('Blog') });
  await m.run();
  await expect(m.run({ url: `${m.site.origin}/blog/` })).rejects.toThrow(/holds the corpus of .*\/docs\//);
});

test("takes over mdscrape's pages only when asked, only those that it replaces, and sets aside what differs", async () => {
  const m = await mirror(manual());
  const old = (path) => `---\ntitle: "Old"\nsource: "${m.site.origin}/docs/${path}"\n---\n\n# Old\n`;
  put(m.output, { 'index.md': old(''), 'a.html.md': old('a.html'), 'retired.md': old('retired') });
  await expect(m.run()).rejects.toThrow(/3 pages that mdscrape.*--take-over/);
  expect(m.site.requests).toEqual([]);
  m.site.routes['/docs/a.html'] = '<title>Old</title><h1>Old</h1>';
  expect((await m.run({ takeOver: true })).notices).toEqual([expect.stringMatching(/^Set aside 1 page /)]);
  expect(m.paths()).toEqual(['a.md', 'index.edited.md', 'index.md', 'retired.md', 'sub/b.md']);
  expect(m.pages()['index.edited.md']).toBe(old(''));
  expect(m.pages()['index.md']).toContain('# Home');
});

test("a second run is locked out, and a killed run's lock holds nobody up", async () => {
  const m = await mirror({ ...manual(), '/docs/a.html': () => {} });
  const first = offprint([`${m.site.origin}/docs/`, '-o', m.output]);
  await vi.waitFor(() => expect(m.site.asked(/a\.html/)).toHaveLength(1), 30_000);
  await expect(m.run()).rejects.toMatchObject({
    code: 'locked',
    message: expect.stringContaining(`process ${first.child.pid}`),
  });
  first.child.kill('SIGKILL');
  await first;
  m.site.routes['/docs/a.html'] = doc('a');
  expect((await m.run()).pageCount).toBe(3);
});

test.skipIf(process.platform === 'win32')('stops clearly when the disk takes no more, and loses nothing', async () => {
  const m = await mirror(manual());
  await m.run();
  const before = filesIn(m.output);
  m.site.routes['/docs/a.html'] = doc('a', { body: '<p>More and more text.</p>'.repeat(20_000) });
  const withLittleRoom = ['sh', '-c', 'trap "" XFSZ; ulimit -f 64; exec "$@"', 'sh'];
  const { status, stderr } = await offprint(['update', m.output], { through: withLittleRoom });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/The disk that holds .* is full/)]);
  expect(filesIn(m.output)).toEqual(before);
  expect((await m.run()).files.written).toEqual(['a.md']);
});

test('a rename that fails for a moment is tried again', async () => {
  const m = await mirror(manual());
  const env = { NODE_OPTIONS: `--import ${new URL('../../support/busy-scanner.js', import.meta.url)}` };
  expect((await offprint([`${m.site.origin}/docs/`, '-o', m.output], { env })).status).toBe(0);
  expect(m.paths()).toEqual(['a.md', 'index.md', 'sub/b.md']);
});
