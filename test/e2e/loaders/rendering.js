// What every rendering loader gets out of a page.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { manualPage, serveLiveSite } from '../../support/live-site.js';
import { loadWith, textOf } from './contract.js';

export function renderingContract(getLoader) {
  let site;
  async function render(path, options) {
    const loaded = await loadWith(getLoader(), site.origin + path, options);
    return { ...loaded, html: textOf(loaded) };
  }

  beforeAll(async () => {
    site = await serveLiveSite({
      '/forwards': '<script>setTimeout(() => (location.href = "/routes#/moved"), 100)</script>',
      '/hangs': manualPage('<script>setTimeout(() => { for (;;); })</script>'),
    });
  });
  afterAll(() => site.close());

  test('waits for timers, requests and animation frames, past a dialog', async () => {
    const { html, warnings } = await render('/late');
    expect(html).toMatch(/fetched-late.*requested-later/);
    expect(warnings).toEqual([]);
  });

  test('does not wait for a clock, an animation or a poll', async () => {
    expect(await render('/restless')).toMatchObject({ html: expect.stringContaining('steady-text'), warnings: [] });
  });

  test('brings in what loads on scrolling', async () => {
    const { html, warnings } = await render('/lazy');
    expect(html).toMatch(/seen-by-observer.*seen-by-scroll.*batch-4.*framed-text/s);
    expect(warnings).toEqual([]);
  });

  test('flattens shadow roots, slots and frames, and names the frame that it cannot read', async () => {
    const { html, warnings } = await render('/components');
    expect(html).toMatch(
      /open-root.*slotted-first.*slotted-second.*slot-fallback.*closed-root.*declared-closed.*framed-text/s,
    );
    expect(html).not.toContain('never-slotted');
    expect(html).toContain(`href="${site.origin}/frames/next"`);
    expect(html).toContain(`srcset="${site.origin}/frames/a.png 1x, ${site.origin}/frames/b.png 2x"`);
    expect(warnings).toEqual([`A frame could not be read: ${site.otherOrigin}/frames/foreign`]);
  });

  test('opens tabs, disclosures and the sidebar, and presses nothing that acts', async () => {
    const { html, url, warnings, menu } = await render('/widgets', { opensMenus: true });
    expect(menu.links).toMatchObject([{ url: `${site.origin}/deep`, text: 'deep-link' }]);
    expect(html.match(/\b(npm-\w+|\w+-panel(?!-)|plain-\w+|section-\w+|\w+-body)\b/g)).toEqual(
      'npm-local npm-global pip-panel cargo-panel plain-Linux plain-Windows section-one section-two section-three native-body operation-body'.split(
        ' ',
      ),
    );
    expect(url).toBe(`${site.origin}/widgets`);
    expect(site.requestsFor('/acted')).toEqual([]);
    expect(warnings).toEqual(
      ['Try it out', 'Sign out'].map((label) => `"${label}" was not opened, so what it shows is missing.`),
    );
  });

  test('gives each route of one document its own content', async () => {
    for (const route of ['a', 'b', 'b']) expect((await render(`/routes#/${route}`)).html).toContain(`at-${route}`);
  });

  test("follows the page's own redirect", async () => {
    expect(await render('/forwards')).toMatchObject({
      url: `${site.origin}/routes#/moved`,
      html: expect.stringContaining('at-moved'),
    });
  });

  test('a page that hangs costs only itself', async () => {
    await expect(render('/hangs', { timeoutMs: 3000 })).rejects.toMatchObject({ code: 'timeout' });
    expect((await render('/routes#/after')).html).toContain('at-after');
  });
}
