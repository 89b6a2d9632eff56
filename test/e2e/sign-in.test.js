// "Sign in and resume", on sites that do not send the user back to the manual.
import { expect, onTestFinished, test } from 'vitest';
import { press, statusOf } from '../../scripts/controls.js';
import { launchChromium } from '../support/chromium.js';
import { sharedBrowser } from '../support/extension-suite.js';
import { manualPage, redirectTo, reply, serveLiveSite } from '../support/live-site.js';
import { articleOf } from '../support/menu-sites.js';

const chromium = sharedBrowser(launchChromium);

/** Where each site sends the user afterwards. */
const LANDINGS = {
  'a dashboard with a form': () => '/dashboard',
  'a page with no links': () => '/thanks',
  'another host': (site) => `${site.otherOrigin}/thanks`,
};

test.each(Object.keys(LANDINGS))('resumes when the sign-in ends at %s', async (landing) => {
  const cookie = `session=${crypto.randomUUID()}`;
  const guarded = (html) => (request, response) =>
    (request.headers.cookie?.includes(cookie) ? reply(html) : redirectTo('/login'))(request, response);
  // Each visit to the form voids the one before it.
  let token = 0;
  const site = await serveLiveSite({
    '/docs/': guarded(`<main>${articleOf('the manual')}<a href="clay">Clay</a></main>`),
    '/docs/clay': guarded(`<main>${articleOf('clay')}</main>`),
    '/login': (request, response) =>
      reply(
        manualPage(
          `<form method="post" action="/enter?${++token}"><input type="password"><button>Enter</button></form>`,
        ),
      )(request, response),
    '/enter': (request, response, { search }) =>
      (search === `?${token}`
        ? reply('', { 'set-cookie': cookie, location: LANDINGS[landing](site) }, 303)
        : reply('Expired', {}, 403))(request, response),
    '/dashboard': manualPage('<form method="post"><input name="note"></form>', 'Dashboard'),
    '/thanks': manualPage('<p>You may close this tab.</p>'),
  });
  onTestFinished(site.close);
  const { status, library } = await chromium.crawl(`${site.origin}/docs/`);
  expect(status).toBe('Paused sign-in needed');
  await press(library, 'Sign in and resume');
  const form = await (await chromium.browser.waitForTarget((target) => target.url() === `${site.origin}/login`)).page();
  const asked = site.requestsFor('/docs/').length;
  await expect.poll(() => site.requestsFor('/docs/').length, { timeout: 60_000 }).toBeGreaterThan(asked);
  await press(form, 'Enter');
  expect(await statusOf(library, /^Done/)).toMatch(/^Done 2 pages/);
});
