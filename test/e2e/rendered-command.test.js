// The command on pages that need a browser.
import { expect, onTestFinished, test } from 'vitest';
import { offprint, pagesIn, scratchFolder } from '../support/command.js';
import { serveRealApp } from '../support/real-app.js';

async function appOf(name) {
  const site = await serveRealApp(name);
  onTestFinished(site.close);
  return site;
}

test('a Docsify site is rendered by itself, route by route', async () => {
  const [site, folder] = [await appOf('docsify'), scratchFolder()];
  expect((await offprint([site.url, '-o', folder, '-q'])).status).toBe(0);
  expect(Object.keys(pagesIn(folder))).toEqual(['guide/cooling.md', 'guide/schedules.md', 'index.md', 'install.md']);
});

test('a rendered Redoc page gives its folded schemas and the code sample of every tab', async () => {
  const { stdout } = await offprint(['page', '--render', (await appOf('redoc')).url]);
  expect(stdout).toMatch(
    /How many to return.*Time spent at the peak.*Start a firing.*The lid is open.*curl -X POST.*kiln\.start\(cone=6\)/s,
  );
});

test('with --no-render, or with no browser, an empty page is an error that says what to do', async () => {
  const site = await appOf('docsify');
  expect(await offprint(['page', '--no-render', site.url])).toMatchObject({ status: 1, stdout: '' });
  const { status, stderr } = await offprint(['page', site.url], { env: { CHROMIUM: '/no/such/browser' } });
  expect([status, stderr]).toEqual([1, expect.stringContaining('Install Chrome')]);
  expect(site.requestsFor('/docsify/README.md')).toEqual([]);
});
