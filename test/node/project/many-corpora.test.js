import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { crawl, list, updateAll } from '../../../dist/index.js';
import { offprint, pagesIn, scratchFolder } from '../../support/command.js';
import { connectMcp } from '../../support/mcp-client.js';
import { answer, doc, reply, serveSite } from '../../support/site.js';

/** A project with the manuals of two hosts. */
async function project() {
  const cwd = scratchFolder();
  const kiln = await serveSite({
    '/docs/': doc('Home', { title: 'Home | Kiln 2.4.1 manual', links: ['a'] }),
    '/docs/a': doc('A'),
  });
  const glaze = await serveSite({ '/v3/': doc('Glazes', { title: 'Glazes', links: ['a'] }), '/v3/a': doc('Ash') });
  for (const [url, output] of [
    [`${kiln.origin}/docs/`, 'docs/kiln'],
    [`${glaze.origin}/v3/`, 'lib/docs/glaze'],
  ])
    await crawl({ url, output: join(cwd, output), delay: 0 });
  return { cwd, kiln, glaze, run: (...args) => offprint(args, { cwd }) };
}

test('list gives each corpus with its title and version', async () => {
  const { cwd, kiln, run } = await project();
  expect((await run('list')).stdout.split('\n')).toEqual([
    expect.stringMatching(/^Folder +Title +Version +Pages +Tokens +Age +Source$/),
    expect.stringMatching(new RegExp(`^docs/kiln +Kiln 2.4.1 manual +2.4.1 +2 +\\d+ +now +${kiln.origin}/docs/$`)),
    expect.stringMatching(/^lib\/docs\/glaze +Glazes +3 +2 /),
    '',
  ]);
  fs.writeFileSync(join(cwd, 'docs/kiln/_manifest.json'), '{');
  expect(JSON.parse((await run('list', '--json')).stdout)).toMatchObject([
    { path: 'docs/kiln', error: expect.stringContaining('cannot be read') },
    { path: 'lib/docs/glaze', title: 'Glazes', version: '3', pages: 2, complete: true },
  ]);
  expect(await list({ dirs: [join(cwd, 'lib')] })).toHaveLength(1);
});

test('update refreshes every corpus, and one that fails does not stop the rest', async () => {
  const { cwd, kiln, glaze, run } = await project();
  expect((await run('update', '--check')).status).toBe(0);
  glaze.routes['/v3/a'] = doc('Ash', { body: '<p>It runs.</p>' });
  expect(await run('update', '--check')).toMatchObject({
    status: 3,
    stderr: expect.stringContaining(`changed ${glaze.origin}/v3/a`),
  });
  kiln.gate = () => reply('', 404);
  const { status, stdout, stderr } = await run('update', 'docs', 'lib', 'nowhere', '--json');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/Of 3 corpora, 2 failed/)]);
  expect(JSON.parse(stdout).map(({ summary, error }) => summary?.changes.changed.length ?? typeof error)).toEqual([
    'string',
    1,
    'string',
  ]);
  expect(pagesIn(join(cwd, 'lib/docs/glaze'))['a.md']).toContain('It runs.');
});

test('different hosts are refreshed side by side', async () => {
  const { cwd, kiln, glaze } = await project();
  // Neither answers before both have been asked.
  for (const site of [kiln, glaze]) {
    const [[path, page]] = Object.entries(site.routes);
    site.requests.length = 0;
    site.routes[path] = async (request, response) => {
      await expect.poll(() => kiln.requests.length && glaze.requests.length, { timeout: 20_000 }).toBeTruthy();
      answer(page, request, response);
    };
  }
  expect((await updateAll({ dirs: [cwd] })).map(({ summary }) => summary.pageCount)).toEqual([2, 2]);
});

test("a header is not sent to every corpus's host", async () => {
  const { kiln, run } = await project();
  kiln.requests.length = 0;
  expect([(await run('update', '-H', 'Authorization: x')).status, kiln.requests]).toEqual([2, []]);
});

test('a corpus is known by its last folder, where only one has it', async () => {
  const { cwd, run } = await project();
  expect((await run('update', 'glaze')).stderr).toContain('Done: 2 pages');
  expect((await run('diff', 'glaze')).stdout).toContain('0 changed');
  expect((await run('search', 'Ash', '-d', 'glaze')).stdout).toContain('lib/docs/glaze/a.md');

  const { client, call, close } = await connectMcp({ cwd });
  onTestFinished(close);
  expect(client.getInstructions()).toContain('- "Kiln 2.4.1 manual": `docs/kiln`\n- "Glazes" 3: `lib/docs/glaze`');
  expect((await call('list_docs')).inner).toMatch(/title "Glazes", version 3$/m);
  expect((await call('read_doc', { path: 'glaze/a.md' })).inner).toContain('# Ash');
  expect((await call('search_docs', { query: 'Ash', corpus: 'glaze' })).inner).toContain('lib/docs/glaze/a.md');

  fs.cpSync(join(cwd, 'lib/docs/glaze'), join(cwd, 'docs/glaze'), { recursive: true });
  expect(await run('update', 'glaze')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Several corpora are called glaze'),
  });
});
