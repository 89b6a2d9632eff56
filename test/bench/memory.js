// The command's peak memory over very many pages, and over one very large page.
import { readFileSync } from 'node:fs';
import { measureCommand, report, seconds } from './measure.js';
import { generatedPage, manualFiles, serve, serveGenerated } from './sites.js';

const MANY = 30_000;
const SMALL_BYTES = 3000;
const LARGE_BYTES = 25_000_000;

/** The pages of Python's library reference, one after another and then again. */
function joinedManual() {
  let body = '';
  for (const file of [...manualFiles(), ...manualFiles()]) {
    if (body.length < LARGE_BYTES)
      body += /role="main">([^]*)<div class="clearer">/
        .exec(readFileSync(file, 'utf8'))[1]
        .split('<div class="clearer">')[0];
  }
  return `<!doctype html><meta charset="utf-8"><title>Library</title><main>${body}</main>`;
}

export const LARGE_PAGES = { prose: () => generatedPage(0, 2, LARGE_BYTES), "Python's markup": joinedManual };

export async function memory() {
  const many = await measureCommand(await serveGenerated(MANY, SMALL_BYTES), MANY);
  report('30,000 small pages, peak memory', many.memory, 'MB', { most: 400, detail: seconds(many.wall) });
  for (const [name, make] of Object.entries(LARGE_PAGES)) {
    const html = make();
    const origin = await serve(({ url }, response) =>
      url === '/docs/'
        ? response.writeHead(200, { 'content-type': 'text/html' }).end(html)
        : response.writeHead(404).end(),
    );
    const { memory, wall } = await measureCommand(`${origin}/docs/`, 1);
    report(`a page of 25 MB, ${name}, peak memory`, memory, 'MB', { most: 700, detail: seconds(wall) });
  }
}
