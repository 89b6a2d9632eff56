import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { offprint, scratchFolder } from '../../support/command.js';
import { mirror } from '../../support/mirror.js';
import { doc, names, reply, serveSite, tagged, text } from '../../support/site.js';

const css = (rules) => text(rules, 'text/css');
const body = '<p>It holds <span class="studio">12</span><span class="works">400</span> pots.</p>';
const styled = (name, href, links) => doc(name, { body, links, head: `<link rel="stylesheet" href="${href}">` });

function styledSite(routes, href = '/theme/site.css') {
  const chapters = names(6);
  return mirror({
    '/docs/': tagged(styled('Home', href, chapters), '"home"'),
    ...Object.fromEntries(chapters.map((name) => [`/docs/${name}`, tagged(styled(name, href), `"${name}"`)])),
    ...routes,
  });
}

test('a sheet and its imports are asked for once a run, and decide what every page says', async () => {
  const m = await styledSite({
    '/theme/site.css': css('/* @import "old.css"; */ @import url(parts/edition.css); @import "paper.css" print;'),
    '/theme/parts/edition.css': css('@import "../site.css"; .works { display: none }'),
    '/theme/paper.css': css('.studio { display: none }'),
  });
  await m.run();
  expect(Object.values(m.pages()).filter((page) => page.includes('It holds 12 pots.'))).toHaveLength(7);
  expect(m.site.asked(/\.css/).map(({ url }) => url)).toEqual([
    '/theme/site.css',
    '/theme/parts/edition.css',
    '/theme/paper.css',
  ]);
});

test('an update asks only conditionally while the sheet is the same, and converts again when it is not', async () => {
  const m = await styledSite({ '/theme/site.css': css('.works { display: none }') });
  await m.run();
  m.site.requests.length = 0;
  await m.run();
  expect(m.site.asked(/\/p\d/).map(({ status }) => status)).toEqual(Array(6).fill(304));
  m.site.routes['/theme/site.css'] = reply('', 500);
  await m.run();
  expect(m.pages()['p1.md']).toContain('It holds 12 pots.');
  m.site.routes['/theme/site.css'] = css('.studio { display: none }');
  await m.run();
  expect(m.pages()['p1.md']).toContain('It holds 400 pots.');
});

test('a sheet that fails costs no page, and the pages say so', async () => {
  const m = await styledSite({ '/theme/site.css': reply('', 500) });
  await m.run();
  expect(m.manifest().pages.map(({ warnings }) => warnings[0])).toEqual(
    Array(7).fill(expect.stringContaining('A style sheet could not be loaded')),
  );
});

test('a sheet is not asked for on another site, behind a redirect to one, or against robots.txt', async () => {
  const other = await serveSite({ '*': css('.works { display: none }') });
  await (await styledSite({}, `${other.origin}/site.css`)).run();
  await (await styledSite({ '/theme/site.css': reply('', 302, { location: `${other.origin}/site.css` }) })).run();
  const m = await styledSite({ '/robots.txt': text('User-agent: *\nDisallow: /theme/') });
  await m.run();
  expect([other.requests, m.site.asked(/\.css/), m.paths().length]).toEqual([[], [], 7]);
});

test('a single page gets its sheet, from its site or from beside its file', async () => {
  const [page, sheet] = [styled('Home', 'site.css'), '\ufeff.works { display: none }'];
  const site = await serveSite({ '/page': page, '/site.css': css(sheet) });
  const folder = scratchFolder();
  fs.writeFileSync(join(folder, 'page.html'), page);
  fs.writeFileSync(join(folder, 'site.css'), sheet);
  for (const target of [`${site.origin}/page`, join(folder, 'page.html')])
    expect((await offprint(['page', target])).stdout).toContain('It holds 12 pots.');
});
