// The production build in real Chromium, which can reach nothing but loopback. Build first: `npm run build:chrome`.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startChromium } from '../../scripts/chromium.js';
import { takeDownload } from '../../scripts/controls.js';
import { crawlHelpers } from './crawl-in-browser.js';

const LOOPBACK_ONLY =
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.1';

/** A given `profile` is kept, so that a test can restart the browser. Other options go to Puppeteer. */
export async function launchChromium({ profile, args = [], ...options } = {}) {
  const scratch = mkdtempSync(join(tmpdir(), 'offprint-chromium-'));
  const downloads = join(scratch, 'downloads');
  profile ??= join(scratch, 'profile');
  const chromium = await startChromium({
    profile,
    downloads,
    args: [LOOPBACK_ONLY, '--disable-quic', ...args],
    ...options,
  });
  const { browser, id } = chromium;

  /** A real click on the toolbar button, which grants `activeTab`. */
  async function clickToolbar(page, onClick) {
    const cdp = await browser.target().createCDPSession();
    const { targetInfos } = await cdp.send('Target.getTargets', { filter: [{ type: 'tab' }] });
    await page.bringToFront();
    const { targetId } = targetInfos.find((tab) => tab.url === page.url());
    onClick?.();
    await cdp.send('Extensions.triggerAction', { id, targetId });
    await cdp.detach();
  }

  const harness = {
    ...chromium,
    profile,
    downloads,
    clickToolbar,
    async openPopup(page) {
      const earlier = new Set(browser.targets());
      await clickToolbar(page);
      const isPopup = (target) => !earlier.has(target) && target.url().includes(`${id}/popup.html`);
      return (await browser.waitForTarget(isPopup)).asPage();
    },
    download: (suffix) => takeDownload(downloads, suffix),
    async stopWorker(page) {
      const cdp = await page.createCDPSession();
      await cdp.send('ServiceWorker.enable');
      await cdp.send('ServiceWorker.stopAllWorkers');
      await cdp.detach();
    },
    async close() {
      await browser.close();
      rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  return { ...harness, ...crawlHelpers(harness) };
}
