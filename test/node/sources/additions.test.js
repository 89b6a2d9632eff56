// Adds a source and a format to a copy of the project, each by one module and one registration, and runs its command.
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { jsonIn, pagesIn, scratchFolder } from '../../support/command.js';
import { doc, moved, serveSite, text } from '../../support/site.js';

const ROOT = join(import.meta.dirname, '../../..');
const copy = fs.mkdtempSync(join(tmpdir(), 'offprint-additions-'));

function add(path, name, index, list) {
  const file = path.split('/').at(-1);
  fs.copyFileSync(join(ROOT, 'test/fixtures/additions', file), join(copy, 'src/engine', index, '..', path));
  const registry = join(copy, 'src/engine', index);
  const registered = fs.readFileSync(registry, 'utf8').replace(new RegExp(`const ${list}\\b[^=]*= \\[`), `$&${name},`);
  fs.writeFileSync(registry, `import { ${name} } from './${path}';\n${registered}`);
}

beforeAll(() => {
  for (const name of ['src', 'native-host', 'scripts', 'package.json'])
    fs.cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  fs.symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  add('apps/notebook.ts', 'notebook', 'sources/index.ts', 'SOURCE_TYPES');
  add('deck.ts', 'deckFormat', 'formats/index.ts', 'FORMATS');
  execFileSync(process.execPath, ['scripts/build-host.js'], { cwd: copy });
}, 60_000);

afterAll(() => fs.rmSync(copy, { recursive: true }));

const offprint = (...args) =>
  new Promise((resolve) =>
    execFile(process.execPath, [join(copy, 'dist/cli.js'), ...args], (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );

/** Lists two notes a request. `beforeBatch` may hold a batch up, or answer in its place. */
async function notebook() {
  const book = {
    notes: ['clay', 'glaze', 'kiln'].map((id) => ({ id, edited: '1', markdown: `# On ${id}\n\nSee [clay](clay).\n` })),
    read: [],
    output: join(scratchFolder(), 'corpus'),
  };
  const answering = (work) => async (request, response) => {
    const result = await work(await json(request));
    (typeof result === 'function' ? result : text(JSON.stringify(result), 'application/json'))(request, response);
  };
  book.site = await serveSite({
    '/a.notebook/api/list': answering(
      async ({ from }) =>
        (await book.beforeBatch?.(from)) ?? {
          notes: book.notes.slice(from, from + 2),
          next: from + 2 < book.notes.length ? from + 2 : undefined,
        },
    ),
    '/a.notebook/api/note': answering(({ id }) => {
      book.read.push(id);
      book.onRead?.();
      return book.notes.find((note) => note.id === id);
    }),
  });
  book.crawl = () => offprint(`${book.site.origin}/a.notebook/`, '-o', book.output, '--delay', '0');
  return book;
}

test('a listed source that POSTs gives Markdown while it is still listing, and a known version costs no request', async () => {
  const book = await notebook();
  const firstRead = new Promise((resolve) => (book.onRead = resolve));
  book.beforeBatch = (from) => (from ? firstRead : undefined);
  expect(await book.crawl()).toMatchObject({ status: 0 });
  expect(Object.keys(pagesIn(book.output)).sort()).toEqual(['clay.md', 'glaze.md', 'kiln.md']);
  expect(pagesIn(book.output)['kiln.md']).toContain('# On kiln\n\nSee [clay](clay.md).');
  expect(jsonIn(book.output)).toMatchObject({ sourceType: 'notebook', complete: true });
  expect([...new Set(book.site.requests.map(({ method }) => method))]).toEqual(['POST']);

  Object.assign(book.notes[1], { edited: '2', markdown: '# On glaze\n\nDip it twice.\n' });
  book.read.length = 0;
  await offprint('update', book.output);
  expect(book.read).toEqual(['glaze']);
  expect(pagesIn(book.output)['glaze.md']).toContain('Dip it twice.');
});

test('a list that breaks off publishes nothing, and the next run lists again', async () => {
  const book = await notebook();
  const firstRead = new Promise((resolve) => (book.onRead = resolve));
  book.beforeBatch = (from) => (from ? firstRead.then(() => ({ unknown: 'shape' })) : undefined);
  expect(await book.crawl()).toMatchObject({ status: 1, stderr: expect.stringContaining('api/list does not answer') });
  expect(pagesIn(book.output)).toEqual({});
  book.beforeBatch = undefined;
  expect((await book.crawl()).stderr).toContain('Resuming');
  expect(Object.keys(pagesIn(book.output))).toHaveLength(3);
});

test('a POST reaches no endpoint that the source has not declared, also not by a redirect', async () => {
  const book = await notebook();
  book.notes[0].markAsRead = 'api/mark';
  await book.crawl();
  expect(jsonIn(book.output).errors).toMatchObject([{ error: expect.stringContaining('read-only endpoints') }]);
  book.beforeBatch = () => moved('/a.notebook/api/mark', 307);
  expect((await book.crawl()).status).toBe(1);
  expect(book.site.asked(/mark/)).toEqual([]);
});

test('a binary format is read from a link, from a folder and as a single file', async () => {
  const deck = 'DECK\0Cones\0Cone 6\0Cone 10';
  const markdown = '# Cones\n\n- Cone 6\n- Cone 10\n';
  const site = await serveSite({
    '/docs/': doc('Home', { links: ['cones.deck'] }),
    '/docs/cones.deck': text(deck, 'application/vnd.ms-deck'),
  });
  const [folder, fromSite, fromFolder] = [scratchFolder(), scratchFolder(), scratchFolder()];
  fs.writeFileSync(join(folder, 'cones.deck'), deck);
  await offprint(`${site.origin}/docs/`, '-o', fromSite);
  await offprint(folder, '-o', fromFolder);
  for (const output of [fromSite, fromFolder]) expect(pagesIn(output)['cones.deck.md']).toContain(markdown);
  expect((await offprint('page', join(folder, 'cones.deck'))).stdout).toContain(markdown);
});
