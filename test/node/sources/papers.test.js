import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isPdfUrl, pdfAddress } from '../../../src/engine/sources/listed/linked-pdfs.ts';
import { filesIn, jsonIn } from '../../support/command.js';
import { counts, projectWith } from '../../support/config-project.js';
import { doc, moved, reply, serveSite, text } from '../../support/site.js';

const pdf = (words) => text(`%PDF-1.4 ${words}`, 'application/pdf');

test('a listed PDF is an asset with a stub, and a page in its place never replaces it', async () => {
  const site = await serveSite({
    '/papers/glaze.pdf': pdf('one'),
    '/a': doc('A', { links: ['/papers/glaze.pdf', '/other.pdf'] }),
  });
  const url = `${site.origin}/papers/glaze.pdf`;
  const project = projectWith({ name: 's', type: 'url-list', urls: [url, `${site.origin}/a`] });
  await project.run();
  const files = filesIn(project.latest('s'));
  expect(files['assets/papers/glaze.pdf']).toBe('%PDF-1.4 one');
  expect(files['pages/papers/glaze.md']).toMatch(
    /assetPath: "assets\/papers\/glaze.pdf"\nbyteLength: 12\n[^]*\(\.\.\/\.\.\/assets\/papers\/glaze.pdf\)/,
  );
  expect(files['pages/a.md']).toContain('(../assets/papers/glaze.pdf)');
  expect(jsonIn(project.latest('s'), '_assets.json')).toMatchObject([
    { sourceUrl: url, byteLength: 12, outputPath: 'assets/papers/glaze.pdf' },
  ]);
  expect(site.asked(/other/)).toEqual([]);

  site.routes['/papers/glaze.pdf'] = pdf('two');
  await project.run();
  expect(project.changes('s').changed).toEqual([url]);
  site.routes['/papers/glaze.pdf'] = doc('Buy this paper');
  project.forgetState();
  expect((await project.run()).report.sources[0]).toMatchObject({
    assetCount: 1,
    errorCount: 1,
    changes: counts(0, 0, 2, 0),
  });
  expect(filesIn(project.latest('s'))['assets/papers/glaze.pdf']).toBe('%PDF-1.4 two');
});

test('the PDFs that pages name are captured within the filters and the cap, and stay while their page fails', async () => {
  const press = await serveSite({ '*': pdf('paper') });
  const links = ['c', 'a', 'draft'].map((name) => `${press.origin}/${name}.pdf`);
  const site = await serveSite({
    '/llms.txt': text('- [A](/a)\n- [B](/b)'),
    '/a': doc('A', { links, body: `<p>Also at ${press.origin}/b.pdf.</p>` }),
    '/b': doc('B'),
  });
  const options = { capturePdfAssets: true, excludePdfUrlPatterns: ['draft'], maxPdfAssets: 2 };
  const project = projectWith({ name: 's', type: 'llms-txt', llmsUrl: `${site.origin}/llms.txt`, ...options });
  await project.run();
  const assets = () => Object.keys(filesIn(project.latest('s', 'assets'))).map((name) => name[0]);
  expect(press.requests.map(({ url }) => url).sort()).toEqual(['/a.pdf', '/b.pdf']);
  expect(project.manifest('s').skipped).toMatchObject([{ url: `${press.origin}/c.pdf` }]);
  site.routes['/a'] = reply('', 501);
  await project.run();
  project.forgetState();
  await project.run();
  expect(assets()).toEqual(['a', 'b']);
});

test("headers go to the source's hosts only, and into no file", async () => {
  const third = await serveSite({ '/landed': doc('Landed'), '*': pdf('paper') });
  const site = await serveSite({
    '/a': doc('A', { links: [`${third.origin}/linked.pdf`] }),
    '/b': moved(`${third.origin}/landed`),
  });
  const urls = [`${site.origin}/a`, `${site.origin}/b`, `${third.origin}/listed.pdf`];
  const project = projectWith({
    name: 's',
    type: 'url-list',
    urls,
    capturePaperAssets: true,
    userAgent: 'Kiln/1',
    headers: { Authorization: 'Bearer ${KILN_KEY}' },
  });

  expect(await project.run()).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/Authorization.*"s".*KILN_KEY/),
  });
  expect(site.requests).toEqual([]);
  await project.run([], { KILN_KEY: 'opensesame' });
  expect(site.requests.map(({ headers }) => `${headers.authorization} ${headers['user-agent']}`).sort()).toEqual([
    ...Array(2).fill('Bearer opensesame Kiln/1'),
    'undefined Kiln/1',
  ]);
  expect(third.requests.map(({ headers }) => headers.authorization)).toEqual(Array(3).fill(undefined));
  expect(JSON.stringify(filesIn(project.dir))).not.toContain('opensesame');
});

test('a PDF is not asked for as a page when its site is in doubt', async () => {
  const site = await serveSite({ '/p.pdf': pdf('one') });
  const project = projectWith({ name: 's', type: 'url-list', urls: [`${site.origin}/p.pdf`, `${site.origin}/locked`] });
  // The refusal comes once the PDF is stored.
  site.routes['/locked'] = async (request, response) => {
    await expect
      .poll(() => fs.existsSync(join(project.out, '.offprint/sources/s/run.jsonl')), { timeout: 50_000 })
      .toBe(true);
    reply('', 403)(request, response);
  };
  expect((await project.run()).report.sources[0]).toMatchObject({ status: 'done', assetCount: 1, errorCount: 1 });
});

test('an arXiv abstract stands for its PDF', () => {
  expect(pdfAddress('https://arxiv.org/abs/2101.00001v2')).toBe('https://arxiv.org/pdf/2101.00001v2');
  expect(['https://arxiv.org/abs/1', 'https://arxiv.org/help', 'https://example.com/a.PDF?x'].map(isPdfUrl)).toEqual([
    true,
    false,
    true,
  ]);
});
