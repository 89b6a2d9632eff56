import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { crawl } from '../../../dist/index.js';
import { filesIn, jsonIn, offprint, pagesIn, scratchFolder, writeFiles } from '../../support/command.js';
import { connectMcp } from '../../support/mcp-client.js';
import { book, JAPAN, leaflet } from '../../support/pdf.js';
import { doc, names } from '../../support/site.js';

const API = `openapi: 3.0.0
info: { title: Kilns }
paths:
  /pots/{id}:
    get:
      parameters:
        - $ref: parts/id.yaml
        - $ref: ../../outside.yaml
        - $ref: ..%2F..%2Foutside.yaml
`;

/** A repository with built docs in `target/doc`. */
function project() {
  const cwd = writeFiles(scratchFolder(), {
    '.git/HEAD': '',
    'outside.yaml': 'name: PRIVATE',
    'outside.md': '# PRIVATE',
  });
  writeFiles(join(cwd, 'target/doc'), {
    'index.html': doc('Home', { links: ['guide/', '/guide/a%20b%20%231', 'old.html', 'book.pdf', '../../index.html'] }),
    'old.html': '<meta http-equiv="refresh" content="0;URL=guide/index.html">',
    '404.html': doc('Lost'),
    'guide/index.html': doc('Guide', { body: '<img src="../img/kiln.png" alt="Kiln">' }),
    'guide/a b #1.md': '# Notes\n\n[Home](../index.html)\n',
    'img/kiln.png': Buffer.from('89504e470d0a1a0a', 'hex'),
    'book.pdf.gz': gzipSync(leaflet('Wedge it.')),
    'api.yaml': API,
    'parts/id.yaml': 'name: id\nin: path',
    'saved.mhtml': 'MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=a\r\n\r\n',
    '.hidden/a.md': '# PRIVATE',
    'node_modules/a/README.md': '# PRIVATE',
  });
  fs.symlinkSync(join(cwd, 'outside.md'), join(cwd, 'target/doc/linked.md'));
  return { cwd, out: join(cwd, 'docs/mine'), run: (...args) => offprint([...args, '-q'], { cwd }) };
}

test('a folder is mirrored with local links, and nothing outside it or of its place gets in', async () => {
  const { cwd, out, run } = project();
  expect((await run('target/doc', '-o', 'docs/mine')).status).toBe(0);
  const pages = pagesIn(out);
  expect(Object.keys(pages)).toEqual([
    'api.yaml.md',
    'api/operations/get-pots-id.md',
    'book.pdf.md',
    'guide.md',
    'guide/a b #1.md',
    'index.md',
  ]);
  expect([...pages['index.md'].matchAll(/\]\((.*?)\)/g)].map(([, url]) => url)).toEqual([
    'guide.md',
    'guide/a%20b%20%231.md',
    'guide.md',
    'book.pdf.md',
    'index.md',
  ]);
  expect(pages['guide.md']).toMatch(/^source: doc\/guide\/index.html$[^]*\(\.\.\/img\/kiln.png\)/m);
  expect(pages['api/operations/get-pots-id.md']).toContain('- `id` (in path)');
  expect(JSON.stringify(filesIn(out))).not.toMatch(new RegExp(`PRIVATE|${cwd}`));
  expect(JSON.stringify(pages)).not.toContain('.invalid');
  expect(jsonIn(out).skipped.map(({ message }) => message)).toEqual([
    expect.stringContaining('wrong address'),
    expect.stringContaining('out of the folder'),
    expect.stringContaining('web archive (MHTML)'),
  ]);
});

test('update follows the folder, and in a clone elsewhere leaves nothing to commit', async () => {
  const { cwd, out, run } = project();
  await run('target/doc', '-o', 'docs/mine', '--images');
  expect(pagesIn(out)['guide.md']).toMatch(/!\[Kiln\]\((?!\.\.\/img).*\.png\)/);
  writeFiles(cwd, { 'target/doc/new.md': '# New', 'target/doc/parts/id.yaml': 'name: serial' });
  fs.rmSync(join(cwd, 'target/doc/book.pdf.gz'));
  expect((await run('update', 'docs/mine')).stderr).toContain('1 added, 1 changed, 1 removed');
  await run('update', 'docs/mine');

  const clone = join(scratchFolder(), 'clone');
  fs.cpSync(cwd, clone, { recursive: true, filter: (path) => !/\.(offprint|git)$/.test(path) });
  execFileSync('git', ['init', '--quiet'], { cwd: clone });
  expect((await offprint(['update', 'docs/mine'], { cwd: clone })).status).toBe(0);
  expect(filesIn(join(clone, 'docs/mine'))).toEqual(filesIn(out));
});

test('--base-url gives the public address', async () => {
  const { out, run } = project();
  await run('target/doc', '-o', 'docs/mine', '--base-url', 'https://kiln.test/v2');
  expect(pagesIn(out)['guide.md']).toMatch(
    /^source: https:\/\/kiln.test\/v2\/guide\/index.html$[^]*\(https:\/\/kiln.test\/v2\/img\/kiln.png\)/m,
  );
});

test('a folder that was emptied or removed takes no page with it', async () => {
  const cwd = writeFiles(scratchFolder(), Object.fromEntries(names(8).map((name) => [`site/${name}.html`, doc(name)])));
  await offprint(['site', '-o', 'out'], { cwd });
  for (const name of names(7)) fs.rmSync(join(cwd, `site/${name}.html`));
  expect(await offprint(['update', 'out'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Held back'),
  });
  fs.rmSync(join(cwd, 'site'), { recursive: true });
  expect(await offprint(['update', 'out'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is not there'),
  });
  expect(Object.keys(pagesIn(join(cwd, 'out')))).toHaveLength(8);
});

test('a renamed folder keeps its corpus, which another folder cannot take', async () => {
  const cwd = writeFiles(scratchFolder(), { 'v1/a.md': '# A', 'other/a.md': '# Other' });
  await offprint(['v1', '-o', 'out'], { cwd });
  expect((await offprint(['other', '-o', 'out'], { cwd })).stderr).toContain('holds the corpus of');
  fs.renameSync(join(cwd, 'v1'), join(cwd, 'v2'));
  expect((await offprint(['v2', '-o', 'out'], { cwd })).stderr).toContain('0 added, 0 changed, 0 removed');
  expect((await offprint(['update', 'out'], { cwd })).status).toBe(0);
});

test('a corpus inside its source does not mirror itself, and none may hold its source', async () => {
  const cwd = writeFiles(scratchFolder(), { 'README.md': '# Kilns' });
  for (let runs = 0; runs < 2; runs++) await offprint(['.', '-o', 'out'], { cwd });
  expect(Object.keys(pagesIn(join(cwd, 'out')))).toEqual(['README.md']);
  expect(await offprint(['.', '-o', '.'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('holds the files to mirror'),
  });
});

test('a manifest alone does not lead out of its repository', async () => {
  const home = writeFiles(scratchFolder(), { 'repo/.git/HEAD': '', 'notes/a.md': '# Notes' });
  const cwd = join(home, 'repo');
  await offprint(['../notes', '-o', 'out'], { cwd });
  expect((await offprint(['update', 'out'], { cwd })).status).toBe(0);
  fs.rmSync(join(cwd, 'out/.offprint'), { recursive: true });
  expect(await offprint(['update', 'out'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('outside its repository'),
  });
});

test('one file is a corpus of chapters, and page prints it whole', async () => {
  const cwd = writeFiles(scratchFolder(), {
    'kiln.pdf': book(['Clay', 'Glaze']),
    'other.md': '# Other',
    'api/api.yaml': API,
    'api/parts/id.yaml': 'name: id',
  });
  await offprint(['kiln.pdf'], { cwd });
  expect(Object.keys(pagesIn(join(cwd, 'kiln-markdown')))).toEqual(['kiln.pdf.md', 'kiln/clay.md', 'kiln/glaze.md']);
  const { stdout, stderr } = await offprint(['page', 'kiln.pdf'], { cwd });
  expect([stdout.match(/^#.*/gm), stderr]).toEqual([['# The Kiln Book', '## 1 Clay', '## 2 Glaze'], '']);
  expect((await offprint(['page', 'api/api.yaml'], { cwd })).stdout).toContain('- `id`');
});

test('an East Asian font is read by the character maps that come with the command', async () => {
  const cwd = writeFiles(scratchFolder(), { 'a.pdf': leaflet('Made in', JAPAN) });
  expect((await offprint(['page', 'a.pdf'], { cwd })).stdout).toContain('日本');
});

test('page refuses a web archive by name', async () => {
  const { status, stdout, stderr } = await offprint(['page', 'target/doc/saved.mhtml'], { cwd: project().cwd });
  expect([status, stdout, stderr]).toEqual([1, '', expect.stringContaining('web archive (MHTML)')]);
});

test('the library reads a folder only when told that it is one', async () => {
  const { cwd, out } = project();
  const options = { url: join(cwd, 'target/doc'), output: out };
  await expect(crawl(options)).rejects.toThrow(/not a valid URL/);
  expect((await crawl({ ...options, source: 'folder' })).pageCount).toBe(6);
});

test('an agent mirrors a served folder and reads an operation, and gets at no other folder', async () => {
  const { cwd } = project();
  const served = join(cwd, 'target');
  writeFiles(cwd, { 'notes/a.md': '# PRIVATE' });
  fs.symlinkSync(join(cwd, 'notes'), join(served, 'notes'));
  await offprint(['notes', '-o', 'target/theirs'], { cwd });
  const { call, close } = await connectMcp({ cwd: served });
  onTestFinished(close);
  expect((await call('crawl_docs', { url: 'doc', output: 'mine' })).text).toMatch(/^Done/);
  expect((await call('read_doc', { path: 'get /pots/{id}' })).text).toContain('# GET /pots/{id}');
  for (const asked of [
    { url: '../notes' },
    { url: 'notes' },
    { url: `file://${cwd}/notes` },
    { url: 'doc/.hidden' },
    { output: 'theirs' },
  ])
    expect((await call('crawl_docs', { output: 'other', ...asked })).text).toMatch(/outside the served folders/);
});
