import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { filesIn, offprint } from '../../support/command.js';
import { counts, projectWith } from '../../support/config-project.js';
import { serveGitHub } from '../../support/github.js';
import { doc, reply, serveSite } from '../../support/site.js';

const STARTED = '2020-03-01T06:00:00.000Z';
const SNAPSHOT = 'snapshots/2020-03-01T06-00-00-000Z';

/** Writes a source as spec-snapshot-scraper does. A page is [address, file, fetched body]. */
function writeOldSource(out, sourceName, pages) {
  const listed = pages.map(([sourceUrl, outputPath, body]) => ({
    ...{
      sourceUrl,
      canonicalUrl: sourceUrl,
      title: 'Kiln manual',
      fetchedAt: STARTED,
      contentType: 'text/html',
      status: 200,
    },
    sha256: createHash('sha256')
      .update(new TextDecoder().decode(Buffer.from(body)))
      .digest('hex'),
    outputPath,
  }));
  const manifest = {
    sourceName,
    sourceType: 'web',
    runStartedAt: STARTED,
    completedAt: STARTED,
    pageCount: pages.length,
    pages: listed,
    errors: [],
  };
  const files = [
    ['_run.json', JSON.stringify({ tool: 'spec-snapshot-scraper', runStartedAt: STARTED })],
    [`${sourceName}/_manifest.json`, JSON.stringify(manifest)],
    ...pages.map(([url, path]) => [
      `${sourceName}/${path.replaceAll('\\', '/')}`,
      `---\nsnapshotTool: spec-snapshot-scraper\n---\nOld text of ${url}\n`,
    ]),
  ];
  for (const folder of ['latest', SNAPSHOT]) {
    for (const [path, content] of files) {
      fs.mkdirSync(dirname(join(out, folder, path)), { recursive: true });
      fs.writeFileSync(join(out, folder, path), content);
    }
  }
}

test("spec-snapshot-scraper's folder is continued, and only real changes are reported", async () => {
  const bodies = {
    '/': doc('Home', { links: ['/specs/', '/edited', '/latin/', '/locked/', '/AGENTS.md', '/gone'] }),
    '/specs/': `\ufeff${doc('Specs')}`,
    '/edited': doc('Edited'),
    '/latin/': Buffer.from(doc('Glasur für Öfen'), 'latin1'),
    '/locked/': doc('Locked'),
    '/AGENTS.md': doc('Agents'),
    '/gone': doc('Gone'),
  };
  const site = await serveSite({
    ...bodies,
    '/edited': doc('Edited anew'),
    '/locked/': reply('', 403),
    '/gone': reply('', 404),
  });
  const github = await serveGitHub({ 'docs/read me.md': '# Read me\n' });
  const project = projectWith({ name: 'web', type: 'web', rootUrl: site.origin }, { name: 'repo', ...github.source });
  const fileOf = (path) => `pages\\${path.replace(/^\/|\/$|\.md$/g, '') || 'home'}.md`;
  writeOldSource(
    project.out,
    'web',
    Object.entries(bodies).map(([path, body]) => [site.origin + path.replace(/(.)\/$/, '$1'), fileOf(path), body]),
  );
  writeOldSource(project.out, 'repo', [
    [`${github.source.rawBaseUrl}/docs/read me.md`, 'pages/docs/read-me.md', '# Read me\n'],
  ]);
  const oldSnapshot = filesIn(join(project.out, SNAPSHOT));

  const { report, stderr } = await project.run();
  expect(report.sources.map(({ changes }) => changes)).toEqual([counts(0, 1, 5, 1), counts(0, 0, 1, 0)]);
  expect(project.paths('web')).toEqual(
    ['AGENTS-page', 'edited', 'home', 'latin', 'locked', 'specs'].map((stem) => `pages/${stem}.md`),
  );
  expect(project.pages('web')['pages/specs.md']).toMatch(/fetchedAt: 2020-03-01[^]*# Specs/);
  expect(project.pages('web')['pages/locked.md']).toContain('Old text');
  expect(stderr).not.toContain('was edited');
  expect(filesIn(join(project.out, SNAPSHOT))).toEqual(oldSnapshot);
  expect((await offprint(['diff', project.out, '--stat'])).stdout).toContain(
    'web: 0 added, 1 changed, 1 removed, 5 unchanged',
  );

  site.routes['/locked/'] = bodies['/locked/'];
  expect((await project.run()).report.sources[0].changes).toEqual(counts(0, 0, 6, 0));
  expect(project.pages('web')['pages/locked.md']).toContain('# Locked');
});

test('when its crash has emptied latest/, the last snapshot is the baseline', async () => {
  const site = await serveSite({ '/a': doc('A') });
  const project = projectWith({ name: 'list', type: 'url-list', urls: [`${site.origin}/a`] });
  writeOldSource(project.out, 'list', [[`${site.origin}/a`, 'pages/a.md', doc('A')]]);
  fs.rmSync(project.latest(), { recursive: true });
  expect((await project.run()).report.sources[0].changes).toEqual(counts(0, 0, 1, 0));
});

test('a manifest that names a path outside its folder is refused', async () => {
  const site = await serveSite({ '/a': doc('A') });
  const project = projectWith({ name: 'list', type: 'url-list', urls: [`${site.origin}/a`] });
  writeOldSource(project.out, 'list', [[`${site.origin}/a`, '../../a.md', doc('A')]]);
  expect(await project.run()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('expected a path inside the folder'),
  });
  expect(site.requests).toEqual([]);
});
