import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { crawl } from '../../../dist/index.js';
import { connectMcp, projectFolder } from '../../support/mcp-client.js';
import { doc, serveSite } from '../../support/site.js';

const SETTINGS = `<dl><dt id="CFG-SOAK-TIME"><code>soak_time</code></dt><dd>How long the heat is held.</dd>
  <dt id="p17"><code>cool_rate</code></dt><dd>Degrees an hour.</dd></dl><h2 id="s4">Safety</h2><p>Wear gloves.</p>`;

async function servedManual() {
  const names = ['settings', ...Array.from({ length: 7 }, (_, n) => `glaze-${n}`)];
  const site = await serveSite({
    '/docs/': doc('Home', { links: names }),
    ...Object.fromEntries(
      names.map((name) => [`/docs/${name}`, doc(name, { body: `<p>The ${name} is brushed.</p>` })]),
    ),
    '/docs/settings': doc('Settings', { body: SETTINGS }),
  });
  const cwd = projectFolder();
  await crawl({ url: `${site.origin}/docs/`, output: join(cwd, 'kiln'), delay: 0, render: 'never' });
  const agent = await connectMcp({ cwd });
  onTestFinished(agent.close);
  return { agent, cwd, url: `${site.origin}/docs/settings` };
}

test('search_docs gives five hits, says what it doubts, and merges phrasings', async () => {
  const { agent } = await servedManual();
  const sure = await agent.call('search_docs', { query: 'brushed' });
  expect([sure.inner.match(/^path: /gm).length, /weak|No page has/.test(sure.text)]).toEqual([5, false]);
  const query = 'useMittens when brushing';
  expect((await agent.call('search_docs', { query })).text).toMatch(/^5 hits.*weak.*No page has: useMittens\..*`also`/);
  const helped = await agent.call('search_docs', { query, also: ['wear gloves'] });
  expect([helped.inner.split('\n')[2], helped.text.includes('weak')]).toEqual(['heading: Settings > Safety', false]);
});

test('read_doc gives one entry, by its name alone or by an anchor that no page links to', async () => {
  const { agent, cwd, url } = await servedManual();
  const read = async (path, section) => (await agent.call('read_doc', { path, section })).inner?.trim();
  const [soak, cool] = ['- `soak_time`: How long the heat is held.', '- `cool_rate`: Degrees an hour.'];
  expect([await read('soak_time'), await read(url, 'cool_rate'), await read(`${url}#p17`)]).toEqual([soak, cool, cool]);
  expect(await read(`${url}#s4`)).toMatch(/^## Safety\n\nWear gloves/);
  expect((await agent.call('read_doc', { path: 'soak_tim' })).text).toContain('no entry of that name');

  // As in a clone.
  fs.rmSync(join(cwd, 'kiln/.offprint'), { recursive: true });
  expect([await read(`${url}#CFG-SOAK-TIME`), await read(`${url}#p17`)]).toEqual([soak, undefined]);
});
