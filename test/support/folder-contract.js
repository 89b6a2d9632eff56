// What must hold of a corpus folder, whichever file system the writer has. `open(site, dir)` gives a function that
// brings the corpus in `dir` up to date and resolves to its notices, as one text.
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesIn, jsonIn, pagesIn, writeFiles } from './command.js';
import { htmlPage, serveManual } from './manual-site.js';

const NAMES = ['a', 'b', 'deep/er/c', 'deep/d', '~home/~e', 'link.url/f', 'Ünï'];

const index = (names) =>
  htmlPage(
    'Handbook',
    `<ul>${names.map((name) => `<li><a href="/docs/${encodeURI(name)}">${name}</a>`).join('')}</ul>`,
  );
export const pageOf = (name, text = 'Fire the kiln slowly.') =>
  htmlPage(`On ${name}`, `<p>${text} See <a href="/docs/a">a</a>.</p>`);

export const contractPages = (names = NAMES) => ({
  '/docs/': index(names),
  ...Object.fromEntries(names.map((name) => [`/docs/${encodeURI(name)}`, pageOf(name)])),
});

const writeTimes = (dir) => Object.keys(pagesIn(dir)).map((path) => [path, fs.statSync(join(dir, path)).mtimeMs]);

export function folderContract(open) {
  async function start(context, mine = {}) {
    const site = await serveManual(contractPages());
    context.onTestFinished(site.close);
    const { dir, save } = await open(site);
    writeFiles(dir, mine);
    return { site, dir, save, first: await save() };
  }

  function drop(site, gone) {
    site.pages['/docs/'] = index(NAMES.filter((name) => !gone.includes(name)));
    for (const name of gone) delete site.pages[`/docs/${name}`];
  }

  test('writes every page, and later only those that changed', async (context) => {
    const { site, dir, save } = await start(context);
    const paths = ['_home/_e.md', 'a.md', 'b.md', 'deep/d.md', 'deep/er/c.md', 'index.md', 'link.url_/f.md', 'Ünï.md'];
    expect(Object.keys(pagesIn(dir))).toEqual(paths);
    expect(fs.readFileSync(join(dir, '.offprint/.gitignore'), 'utf8')).toBe('*\n');
    const before = new Map(writeTimes(dir));
    site.pages['/docs/b'] = pageOf('b', 'Let it cool.');
    expect(await save()).toBe('');
    expect(writeTimes(dir).flatMap(([path, time]) => (before.get(path) === time ? [] : path))).toEqual(['b.md']);

    await save();
    const settled = filesIn(dir);
    await save();
    expect(filesIn(dir)).toEqual(settled);
    expect(fs.readdirSync(join(dir, '.offprint')).filter((name) => /^lock|^written|crswap/.test(name))).toEqual([]);
  });

  test('keeps an edit until the site changes the page or removes it, and then sets it aside', async (context) => {
    const { site, dir, save } = await start(context);
    const withWindowsEndings = pagesIn(dir)['index.md'].replaceAll('\n', '\r\n');
    writeFiles(dir, { 'a.md': 'my a', 'b.md': 'my b', 'deep/d.md': 'my d', 'index.md': withWindowsEndings });
    site.pages['/docs/b'] = pageOf('b', 'Let it cool.');
    drop(site, ['deep/d', 'deep/er/c']);
    const notices = await save();
    expect(notices).toMatch(/a\.md has your edits.*b\.md changed on the site.*deep\/d\.md is no longer part/);
    expect(notices).not.toContain('index');
    expect(pagesIn(dir)).toMatchObject({
      'a.md': 'my a',
      'b.edited.md': 'my b',
      'b.md': expect.stringMatching(/cool/),
    });
    expect(fs.readdirSync(join(dir, 'deep'))).toEqual(['d.edited.md']);
  });

  test("leaves the user's own files alone", async (context) => {
    const mine = { 'a.md': 'mine', 'llms.txt': '# Mine', 'deep/er/notes.txt': 'notes' };
    const { site, dir, save, first } = await start(context, mine);
    expect(first).toMatch(/llms\.txt is not Offprint's.*a\.md is not Offprint's/);
    drop(site, ['deep/er/c']);
    await save();
    expect(filesIn(dir)).toMatchObject(mine);
    expect(jsonIn(dir).pageCount).toBe(7);
  });

  test('completes what a killed run left: an empty file, and a page that no manifest lists', async (context) => {
    const { dir, save } = await start(context);
    const whole = pagesIn(dir);
    const hashOfA = jsonIn(dir).pages.find(({ outputPath }) => outputPath === 'a.md').fileSha256;
    const ledger = [
      ['a.md', hashOfA],
      ['stray.md', hashOfA],
    ].map((claim) => `\n${JSON.stringify(claim)}`);
    writeFiles(dir, { 'a.md': '', 'stray.md': whole['a.md'], '.offprint/written.jsonl': `${ledger.join('')}\n["b.m` });
    expect(await save()).toBe('');
    expect(pagesIn(dir)).toEqual(whole);
  });

  test('waits for another writer', async (context) => {
    const { site, dir, save } = await start(context);
    writeFiles(dir, { '.offprint/lock-browser-0-0-other': '' });
    site.pages['/docs/b'] = pageOf('b', 'Let it cool.');
    await expect(save()).rejects.toThrow(/Another Offprint \(in a browser\) is already running/);
    expect(pagesIn(dir)['b.md']).not.toContain('cool');
  });
}
