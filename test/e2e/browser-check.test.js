import { expect, test } from 'vitest';
import { statusOf } from '../../scripts/controls.js';
import { launchChromium } from '../support/chromium.js';
import { sharedBrowser } from '../support/extension-suite.js';
import { reply, serveSite } from '../support/site.js';

const chromium = sharedBrowser(launchChromium);

test('the extension pauses for the user at a browser check that poses as a rate limit', async () => {
  const site = await serveSite({ '*': reply('Checking your browser', 429, { 'x-vercel-mitigated': 'challenge' }) });
  const library = await chromium.beginCrawl(`${site.origin}/docs/`);
  expect(await statusOf(library, /^(Paused|Failed)/)).toMatch(/^Paused/);
  expect(await library.evaluate(() => document.body.innerText)).toContain('Sign in and resume');
});
