import fs from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { filesIn, jsonIn, offprint, pagesIn } from '../../support/command.js';
import { counts, projectWith } from '../../support/config-project.js';
import { serveGitHub } from '../../support/github.js';
import { answer, doc, layout, reply, serveSite, tagged, text } from '../../support/site.js';

// Each test runs the command many times.
vi.setConfig({ testTimeout: 300_000 });

const KILLER = new URL('../../support/kill-at-write.js', import.meta.url).href;

const manual = () => ({
  '/': doc('Home', { links: ['/a', '/b'] }),
  '/a': doc('A', { links: ['/b#sec-1'] }),
  '/b': doc('B'),
  '/llms.txt': text('- [A](/a)\n- [B](/b)\n'),
});
const webOf = (site, name = 'web') => ({ name, type: 'web', rootUrl: site.origin });
const edited = doc('B', { body: '<p>Wear gloves.</p>' });
const changesOf = ({ report }) => report.sources.map(({ changes }) => changes);

test('a text edit is one change, markup alone is none, and an outage loses nothing', async () => {
  const site = await serveSite(manual());
  const github = await serveGitHub({ 'a.md': '# A\n', 'b.md': '# B\n' });
  const project = projectWith(
    webOf(site),
    { name: 'list', type: 'url-list', urls: [`${site.origin}/a`, `${site.origin}/b`] },
    { name: 'llms', type: 'llms-txt', llmsUrl: `${site.origin}/llms.txt` },
    { name: 'repo', ...github.source },
  );
  await project.run();
  const first = pagesIn(project.latest());

  site.routes['/b'] = edited;
  github.files['b.md'] = '# B\n\nWear gloves.\n';
  expect(changesOf(await project.run())).toEqual([counts(0, 1, 2, 0), ...Array(3).fill(counts(0, 1, 1, 0))]);
  expect(project.changes('web').changed).toEqual([`${site.origin}/b`]);
  const second = pagesIn(project.latest());
  expect(Object.keys(second).filter((path) => second[path] !== first[path])).toEqual(
    ['list', 'llms', 'repo', 'web'].map((name) => `${name}/pages/b.md`),
  );

  site.routes['/a'] = site.routes['/a'].replace('<main>', '<main class="new"><!-- built at noon -->');
  project.forgetState();
  expect(changesOf(await project.run())).toEqual([counts(0, 0, 3, 0), ...Array(3).fill(counts(0, 0, 2, 0))]);
  expect(pagesIn(project.latest())).toEqual(second);

  const before = filesIn(project.out);
  site.gate = () => reply(layout('<h1>Down for maintenance</h1><p>We will be right back.</p>'));
  github.close();
  const outage = await project.run();
  expect([outage.status, outage.report.snapshotDir]).toEqual([1, null]);
  expect(outage.report.sources.map(({ status }) => status)).toEqual(Array(4).fill('failed'));
  expect(filesIn(project.out)).toEqual(before);
});

test('a failed source keeps its last good state while the others go on, also in a fresh clone', async () => {
  const [down, up] = [await serveSite(manual()), await serveSite(manual())];
  const project = projectWith(webOf(down, 'down'), webOf(up, 'up'));
  await project.run();
  const [kept, page] = [filesIn(project.latest('down')), project.pages('up')['pages/a.md']];
  project.forgetState();
  down.gate = () => reply('', 401);
  Object.assign(up.routes, { '/b': edited, '/a': reply('', 403) });
  const { status, stderr, report } = await project.run();
  expect(status).toBe(1);
  expect(stderr).toMatch(/down: failed.*sign in[^]*"browser": true/);
  expect(report.sources).toMatchObject([
    { status: 'failed', pageCount: 3, changes: counts(0, 0, 3, 0) },
    { status: 'done', errorCount: 1, changes: counts(0, 1, 2, 0) },
  ]);
  expect(filesIn(project.latest('down'))).toEqual(kept);
  expect(filesIn(join(project.snapshots()[1], 'down'))).toEqual(kept);
  expect(project.pages('up')['pages/a.md']).toBe(page);
});

test('a list asks conditionally, and loses only what is gone or no longer listed', async () => {
  const site = await serveSite({ '/a': tagged(doc('A'), '"a"'), '/b': doc('B'), '/c': doc('C'), '/d': doc('D') });
  const listOf = (...paths) => ({ name: 's', type: 'url-list', urls: paths.map((path) => site.origin + path) });
  const project = projectWith(listOf('/a', '/b', '/c', '/d'));
  await project.run();
  Object.assign(site.routes, { '/b': reply('', 410), '/c': reply('', 501) });
  project.configure(listOf('/a', '/b', '/c', '/new'));
  await project.run();
  expect(site.asked(/^\/a$/)[1].status).toBe(304);
  expect(project.paths('s')).toEqual(['pages/a.md', 'pages/c.md']);
  project.configure(listOf());
  expect((await project.run()).report.sources[0]).toMatchObject({ status: 'done', changes: counts(0, 0, 0, 2) });
});

test("snapshots never change, and the user's edits and files in latest/ are not lost", async () => {
  const project = projectWith(webOf(await serveSite(manual())));
  await project.run();
  const snapshot = filesIn(project.snapshots()[0]);
  fs.appendFileSync(project.latest('web/pages/a.md'), 'My note.\n');
  fs.writeFileSync(project.latest('web/NOTES.txt'), 'Mine.');
  const { stderr } = await project.run();
  expect(filesIn(project.snapshots()[0])).toEqual(snapshot);
  expect(pagesIn(project.snapshots()[1])).toEqual(pagesIn(project.snapshots()[0]));
  expect(stderr).toContain('Your version is now latest/web/pages/a.edited.md');
  await project.run();
  expect(filesIn(project.latest('web'))).toMatchObject({
    'NOTES.txt': 'Mine.',
    'pages/a.md': snapshot['web/pages/a.md'],
    'pages/a.edited.md': `${snapshot['web/pages/a.md']}My note.\n`,
  });
});

test('a page in latest/ that was only reformatted or emptied is not set aside', async () => {
  const site = await serveSite(manual());
  const project = projectWith(webOf(site));
  await project.run();
  const page = project.latest('web/pages/b.md');
  fs.writeFileSync(page, fs.readFileSync(page, 'utf8').replaceAll('\n\n', '\n\n\n'));
  fs.writeFileSync(project.latest('web/pages/a.md'), '');
  site.routes['/b'] = edited;
  await project.run();
  expect(pagesIn(project.latest())).toEqual(pagesIn(project.snapshots()[1]));
});

test('--source runs one source, --keep prunes, and --check writes nothing', async () => {
  const [one, two] = [await serveSite(manual()), await serveSite(manual())];
  const project = projectWith(webOf(one, 'one'), { ...webOf(two, 'two'), headers: { 'X-Key': '${KILN_KEY}' } });
  const env = { KILN_KEY: 'k' };
  await project.run([], env);
  two.requests.length = 0;
  const { report } = await project.run(['--source', 'one']);
  expect(report.sources.map(({ status }) => status)).toEqual(['done', 'skipped']);
  expect([two.requests, project.paths('two').length]).toEqual([[], 3]);

  one.routes['/b'] = edited;
  const before = filesIn(project.out);
  expect((await project.run(['--check'], env)).status).toBe(3);
  expect(filesIn(project.out)).toEqual(before);

  const second = project.snapshots()[1];
  fs.mkdirSync(join(project.out, 'snapshots', 'release-1'));
  const last = await project.run(['--keep', '2'], env);
  expect(project.snapshots().map((dir) => basename(dir))).toEqual([
    basename(second),
    basename(last.report.snapshotDir),
    'release-1',
  ]);
  expect(await project.run(['--source', 'three'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('It has: one, two'),
  });
});

test('sources on different hosts run side by side', async () => {
  let [arrived, release] = [0];
  const bothAsked = new Promise((resolve) => (release = resolve));
  const waiting = async (request, response) => {
    if (++arrived === 2) release();
    await bothAsked;
    answer(doc('A'), request, response);
  };
  const sites = [await serveSite({ '/': waiting }), await serveSite({ '/': waiting })];
  const project = projectWith(...sites.map((site, at) => ({ ...webOf(site, `s${at}`), timeoutMs: 600_000 })));
  expect((await project.run()).status).toBe(0);
});

test('a folder of a newer format, and a source folder given to update, are refused untouched', async () => {
  const project = projectWith(webOf(await serveSite(manual())));
  const { report } = await project.run();
  expect((await offprint(['update', project.latest('web')])).stderr).toContain('offprint run --config');
  fs.writeFileSync(project.latest('_run.json'), JSON.stringify({ ...report, formatVersion: 99 }));
  const before = filesIn(project.out);
  expect(await project.run()).toMatchObject({ status: 1, stderr: expect.stringContaining('format 99') });
  expect(filesIn(project.out)).toEqual(before);
});

test(
  'after a kill at any write, every snapshot is whole, and so is latest/ after the next run',
  { timeout: 900_000 },
  async () => {
    const site = await serveSite(manual());
    const project = projectWith({ ...webOf(site), concurrency: 1, render: 'never' });
    await project.run();
    const start = join(project.dir, 'start');
    fs.cpSync(project.out, start, { recursive: true });
    const old = project.pages('web');
    site.routes['/b'] = edited;

    function expectWhole(dir) {
      const listed = jsonIn(join(dir, 'web')).pages.map(({ outputPath }) => outputPath);
      expect(Object.keys(pagesIn(join(dir, 'web')))).toEqual(listed.sort());
      expect(pagesIn(join(dir, 'web'))['pages/a.md']).toBe(old['pages/a.md']);
      expect(jsonIn(dir, '_run.json').sourceCount).toBe(1);
    }
    async function runKilledAt(write) {
      fs.rmSync(project.out, { recursive: true });
      fs.cpSync(start, project.out, { recursive: true });
      const log = join(project.dir, 'writes');
      const env = { NODE_OPTIONS: `--import=${KILLER}`, KILL_AT_WRITE: String(write), WRITES_TO: log };
      const { status } = await offprint(['run', '--config', project.config, '--keep', '1'], { env });
      return { status, writes: () => fs.readFileSync(log, 'utf8').split('\n') };
    }

    // The renames that publish are the dangerous moments, so all are tried, with a seeded sample of the others.
    const writes = (await runKilledAt(0)).writes();
    const renames = writes.flatMap((line, at) =>
      /^renameSync .*(staging.(snapshot|latest)|out.(latest|snapshots))/.test(line) ? [at + 1] : [],
    );
    expect(renames.length).toBeGreaterThanOrEqual(5);
    const sample = fc.sample(fc.integer({ min: 1, max: writes.length - 6 }), { seed: 6, numRuns: 4 });
    for (const write of process.env.KILL_EVERYWHERE ? writes.map((_, at) => at + 1) : [...renames, ...sample]) {
      await runKilledAt(write);
      project.snapshots().forEach(expectWhole);
      if (fs.existsSync(project.latest())) expectWhole(project.latest());
      const { status, report } = await project.run();
      expect(status, `after a kill at write ${write}`).toBe(0);
      expect(report.sources[0].changes).toMatchObject({ added: 0, removed: 0 });
      expect(project.pages('web')['pages/b.md']).toContain('Wear gloves.');
      expect(filesIn(project.latest())).toEqual(
        filesIn(join(project.out, jsonIn(project.out, 'latest.json').latestSnapshot)),
      );
      project.snapshots().forEach(expectWhole);
    }
  },
);
