import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repositoryFilePath, snapshotPath } from '../../../src/engine/url/snapshot-path.ts';
import { filesIn, jsonIn } from '../../support/command.js';
import { counts, projectWith } from '../../support/config-project.js';
import { serveGitHub } from '../../support/github.js';
import { doc, moved, serveSite, text } from '../../support/site.js';

const expectKeysToBegin = (object, keys) =>
  expect(Object.keys(object).slice(0, keys.split(' ').length).join(' ')).toBe(keys);
const frontmatterKeys = (file) => file.split('---\n')[1].match(/^\w+/gm).join(' ');

test("one config with all four types gives spec-snapshot-scraper's files and keys", async () => {
  const other = await serveSite({ '/guide/': doc('Guide'), '/blog/news': doc('News') });
  const stranger = await serveSite({ '*': doc('Stranger') });
  const links = [
    '/specs/',
    '/a.html?highlight=rgb',
    '/specs/old/',
    '/app.js',
    `${other.origin}/guide/`,
    `${other.origin}/blog/news`,
    `${stranger.origin}/specs/x`,
  ];
  const site = await serveSite({
    '/': doc('Home', { links }),
    '/start/': doc('Start'),
    '/specs/': doc('Specs'),
    '/specs/old/': doc('Old'),
    '/a.html': doc('A'),
    '/robots.txt': text('User-agent: *\nDisallow: /'),
    '/notes.md': text('---\ntitle: Notes\n---\n\nCool slowly.\n', 'text/markdown'),
    '/llms.txt': text(`# Kiln\n\n- [Notes](notes.md)\n- [Old](/specs/old/)\n\nSee ${stranger.origin}/x.\n`),
  });
  const github = await serveGitHub({
    'docs/a.md': '# A\n',
    'docs/b.rst': 'B\n=\n',
    'docs/draft.md': '# D\n',
    'main.c': 'int x;\n',
  });
  const project = projectWith(
    {
      name: 'site',
      type: 'web',
      rootUrl: `${site.origin}/deep/er/`,
      seedUrls: [`${site.origin}/`, `${site.origin}/start/`],
      allowHosts: [site.origin, other.origin].map((origin) => new URL(origin).host),
      includeUrlPatterns: ['/specs', 'html', '/guide$'],
      excludeUrlPatterns: ['/old$'],
      articleSelector: '.absent',
    },
    {
      name: 'list',
      type: 'url-list',
      urls: [`${site.origin}/specs/`, `${site.origin}/notes.md`, `${site.origin}/gone`],
    },
    { name: 'llms', type: 'llms-txt', llmsUrl: `${site.origin}/llms.txt`, excludeUrlPatterns: ['old'] },
    { name: 'repo', ...github.source, includePathPatterns: ['^docs/'], excludePathPatterns: ['draft'] },
  );
  const { status, stdout, report } = await project.run();

  expect(status).toBe(0);
  expect(project.paths('site')).toEqual(
    ['a.html--highlight=rgb', 'guide', 'home', 'specs', 'start/index'].map((stem) => `pages/${stem}.md`),
  );
  expect(project.paths('list')).toEqual(['pages/notes.md', 'pages/specs/index.md']);
  expect(project.paths('llms')).toEqual(['pages/notes.md']);
  expect(project.paths('repo')).toEqual(['pages/docs/a.md', 'pages/docs/b.rst.md']);
  expect(site.asked(/robots|sitemap|old|app\.js/)).toEqual([]);
  expect(stranger.requests).toEqual([]);

  expect(fs.readdirSync(project.out).sort()).toEqual(['.offprint', 'latest', 'latest.json', 'snapshots']);
  expect(jsonIn(project.out, 'latest.json')).toEqual({
    latestSnapshot: report.snapshotDir,
    generatedAt: expect.any(String),
  });
  expect(report.snapshotDir).toMatch(/^snapshots\/\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-\d{3}Z$/);
  expect(filesIn(join(project.out, report.snapshotDir))).toEqual(filesIn(project.latest()));
  expect(stdout).toBe(filesIn(project.latest())['_run.json']);
  expectKeysToBegin(report, 'tool version configPath runStartedAt completedAt snapshotDir sourceCount sources');
  expectKeysToBegin(report.sources[1], 'sourceName sourceType pageCount assetCount errorCount changes');
  expect(report.sources[1]).toMatchObject({ pageCount: 2, errorCount: 1, changes: counts(2, 0, 0, 0) });

  for (const { sourceName: name, sourceType } of report.sources) {
    expect(fs.readdirSync(project.latest(name)).sort().join(' ')).toBe(
      '_assets.json _changes.json _manifest.json _urls.json _urls.txt pages',
    );
    const manifest = project.manifest(name);
    expect(manifest).toMatchObject({ sourceName: name, sourceType });
    expectKeysToBegin(
      manifest,
      'sourceName sourceType runStartedAt completedAt pageCount assetCount pages assets errors',
    );
    expectKeysToBegin(manifest.pages[0], 'sourceUrl canonicalUrl title fetchedAt contentType status sha256 outputPath');
    expectKeysToBegin(project.changes(name), 'added changed unchanged removed counts');
    expectKeysToBegin(jsonIn(project.latest(name), '_urls.json')[0], 'type sourceUrl outputPath sha256');
  }
  expect(project.manifest('list').errors).toMatchObject([{ url: `${site.origin}/gone`, error: 'HTTP 404' }]);
  expect(
    project
      .manifest('llms')
      .skipped.map(({ url }) => url)
      .sort(),
  ).toEqual([`${site.origin}/specs/old/`, `${stranger.origin}/x`].sort());
  const shared =
    'snapshotTool snapshotVersion sourceName sourceType sourceUrl canonicalUrl title fetchedAt contentType status sha256';
  expect(frontmatterKeys(project.pages('site')['pages/home.md'])).toBe(shared);
  expect(frontmatterKeys(project.pages('repo')['pages/docs/a.md'])).toBe(`${shared} repoPath githubRef`);
  expect(project.pages('list')['pages/notes.md']).toMatch(/\nsourceName: list\n[^]*\n---\n# Notes\n\nCool slowly.\n$/);
  expect(project.pages('site')['pages/home.md']).toContain('](specs.md)');
});

test('a page is filed under the address that was asked for, and a seed may redirect anywhere', async () => {
  const elsewhere = await serveSite({ '/new': doc('Moved seed'), '/away': doc('Away') });
  const site = await serveSite({
    '/seed': moved(`${elsewhere.origin}/new`),
    '/': doc('Home', { links: ['/old', '/specs', '/specs/', '/leaves'] }),
    '/old': moved('/new'),
    '/new': doc('New'),
    '/specs': moved('/specs/'),
    '/specs/': doc('Specs'),
    '/leaves': moved(`${elsewhere.origin}/away`),
  });
  const project = projectWith({
    name: 's',
    type: 'web',
    rootUrl: site.origin,
    seedUrls: [site.origin, `${site.origin}/seed`],
  });
  await project.run();
  expect(project.paths('s')).toEqual(['pages/home.md', 'pages/old.md', 'pages/seed.md', 'pages/specs.md']);
  expect(project.manifest('s').pages[1]).toMatchObject({
    sourceUrl: `${site.origin}/old`,
    canonicalUrl: `${site.origin}/new`,
  });
  expect(project.manifest('s').skipped).toMatchObject([{ url: `${site.origin}/leaves`, reason: 'redirected-away' }]);
  expect((await project.run()).report.sources[0].changes).toEqual(counts(0, 0, 4, 0));
});

test('names that would collide each get a file, and equal pages of a list are all kept', async () => {
  const [one, two] = [await serveSite({ '*': doc('Same') }), await serveSite({ '*': doc('Other') })];
  const urls = [`${one.origin}/a-b`, `${one.origin}/a--b`, `${one.origin}/A-B`, `${two.origin}/a-b`];
  const project = projectWith({ name: 's', type: 'url-list', urls });
  await project.run();
  expect(project.paths('s').map((path) => path.toLowerCase().replace(/-[0-9a-f]{8}\./, '-N.'))).toEqual(
    expect.arrayContaining(['pages/a-b.md', 'pages/a-b-N.md']),
  );
  expect(new Set(project.paths('s').map((path) => path.toLowerCase())).size).toBe(4);
});

test("a web source takes the crawl's options, and says when its page limit cuts it short", async () => {
  const site = await serveSite({
    '/docs/': doc('Home', { links: ['a', 'private', '/blog'] }),
    '/docs/a': doc('A'),
    '/docs/orphan': doc('Orphan'),
    '/robots.txt': text('User-agent: *\nDisallow: /docs/private'),
    '/llms.txt': text('- [Orphan](/docs/orphan)'),
  });
  const web = {
    type: 'web',
    rootUrl: `${site.origin}/docs/`,
    limit: `${site.origin}/docs/`,
    ignoreRobots: false,
    sitemaps: true,
  };
  const project = projectWith({ name: 'all', ...web }, { name: 'cut', ...web, maxPages: 2 });
  const { status, stderr, report } = await project.run(['--strict']);
  expect(project.paths('all')).toEqual(['pages/docs/a.md', 'pages/docs/index.md', 'pages/docs/orphan.md']);
  expect(site.asked(/private|blog/)).toEqual([]);
  expect([status, ...report.sources.map(({ complete }) => complete)]).toEqual([1, true, false]);
  expect(stderr).toContain('the limit of 2 pages');
});

test.each([
  ['/', true, 'home'],
  ['/?lang=de', false, 'home--lang=de'],
  ['/specs/', true, 'specs/index'],
  ['/specs/', false, 'specs'],
  ['/a//b', true, 'a/index/b'],
  ['/-a--b:c-/d.md', true, 'a-b-c/d'],
  ['/d.md?v=1&w=a/b', true, 'd.md--v=1&w=a-b'],
  [`/${'陶'.repeat(20)}`, true, '%E9%99%B6'.repeat(20)],
  ['/.well-known/con', true, '_well-known/con_'],
  ['/docs/AGENTS.md', true, 'docs/AGENTS-page'],
  ['/app/#/intro', false, 'app/intro'],
])('%s (listed: %s) is filed as %s', (path, isListed, stem) =>
  expect(snapshotPath(`https://example.com${path}`, isListed)).toBe(`pages/${stem}.md`),
);

test("a repository's paths are not percent-encoded", () =>
  expect(['docs/read me.md', 'é/CLAUDE.md'].map(repositoryFilePath)).toEqual([
    'pages/docs/read-me.md',
    'pages/é/CLAUDE-page.md',
  ]));
