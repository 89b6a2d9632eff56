import { describe, expect, test } from 'vitest';
import { doc, docsAt, names, reply } from '../../support/site.js';
import { simulate } from '../support/simulation.js';

describe.each([
  ['Vercel', reply('', 429, { 'x-vercel-mitigated': 'challenge' })],
  ['Cloudflare', reply('', 503, { 'cf-mitigated': 'challenge' })],
])('a browser check by %s', (_name, check) => {
  const chapters = names(8);
  const manual = () => simulate({ '/docs/': doc('Home', { links: chapters }), ...docsAt('/docs/', chapters) });
  const WALL = /wants you to sign in: it answered with a browser check/;

  test('in front of the whole site, robots.txt included, is a wall that is not waited on', async () => {
    const { site, run } = manual();
    site.gate = () => check;
    await expect(run()).rejects.toThrow(WALL);
    expect(site.requests.map(({ url }) => url)).toEqual(['/robots.txt', '/docs/']);
  });

  test('that comes up during a crawl pauses it, until the user has passed it', async () => {
    const { site, run, paths } = manual();
    site.gate = () => (site.asked(/\/p\d/).length > 3 ? check : undefined);
    await expect(run({ concurrency: 1 })).rejects.toThrow(WALL);
    site.gate = undefined;
    await run({ concurrency: 1 });
    expect(paths()).toHaveLength(9);
  });

  test('in front of one page fails that page alone', async () => {
    const { site, run, reasons } = manual();
    site.routes['/docs/p3'] = check;
    await run();
    expect([reasons(), site.asked(/p3/).length]).toEqual([{ '/docs/p3': 'login' }, 1]);
  });
});
