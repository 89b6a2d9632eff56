// What must hold of saving to a linked folder, in either browser.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { press, statusOf, textOf } from '../../../scripts/controls.js';
import { chapters, htmlPage } from '../../support/manual-site.js';
import { privateSite } from '../../support/private-site.js';
import { watchPages } from '../../support/scratch-host.js';

export const savedLine = (library, pattern) => textOf(library, 'article [aria-live]', pattern);

/** Crawls a signed-in site from the library, and asks to save it to `folder`. */
export async function crawlAndSave({ scratch, browser }, pages, folder) {
  const site = await privateSite(pages);
  await site.signIn(browser);
  await scratch.offprint('link', folder);
  const library = await browser.beginCrawl(site.url);
  await statusOf(library, /^Done/);
  await press(library, 'Save to project folder');
  await press(library, 'Save here after each crawl');
  return { site, library, dir: join(scratch.project, folder, `${new URL(site.url).host.replace(':', '_')}_docs`) };
}

export function testFolderSync(suite) {
  test('saves a corpus with a page of several frames, and then only what changes', async () => {
    execFileSync('git', ['init', '--quiet', 'repository'], { cwd: suite.scratch.project });
    const long = '😀 "é" \\ '.repeat(150_000).trim();
    const pages = { ...chapters(3), '/docs/chapter-3': htmlPage('Long', `<pre>${long}</pre>`) };
    const { site, library, dir } = await crawlAndSave(suite, pages, 'repository/docs');
    await savedLine(library, /4 files written/);
    const zipped = await suite.browser.downloadCorpus(library);
    for (const path of ['index.md', 'chapter-3.md', 'llms.txt'])
      expect(readFileSync(join(dir, path), 'utf8') === zipped[path], path).toBe(true);
    expect(zipped['chapter-3.md'].includes(long)).toBe(true);

    const touched = watchPages(dir);
    site.pages['/docs/chapter-2'] = htmlPage('Chapter 2', '<p>Retries now back off.</p>');
    await press(library, 'Update');
    await savedLine(library, /1 file written/);
    expect(touched()).toEqual(['chapter-2.md']);
    expect(JSON.parse(readFileSync(join(dir, '_changes.json'), 'utf8')).changed).toEqual([`${site.url}chapter-2`]);
  });
}
