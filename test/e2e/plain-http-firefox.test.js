import { expect, test } from 'vitest';
import { pageFiles, sharedBrowser, siteOf } from '../support/extension-suite.js';
import { describeInFirefox, launchFirefox } from '../support/firefox.js';
import { chapters } from '../support/manual-site.js';

describeInFirefox('an intranet host in Firefox', () => {
  const firefox = sharedBrowser(launchFirefox);

  // Firefox's default policy for an extension upgrades requests to https, but never those to a loopback address.
  test('is crawled over plain HTTP', async () => {
    const site = await siteOf(chapters(2));
    const { status, files } = await firefox.crawl(site.url.replace('127.0.0.1', 'wiki.intranet.test'));
    expect(status).toMatch(/^Done 3 pages/);
    expect(pageFiles(files)['chapter-2.md']).toContain('http://wiki.intranet.test:');
  });
});
