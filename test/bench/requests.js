// What asking as a stranger adds to a crawl of a public manual. A cookie that changes nothing tells the two kinds apart.
import { press, statusOf } from '../../scripts/controls.js';
import { measureCrawl, withChromium } from './extension.js';
import { report } from './measure.js';
import { manualFiles, servePythonDocs } from './sites.js';

export async function requests() {
  const asked = [];
  const url = await servePythonDocs(0, ({ headers }) => asked.push(headers.cookie ? 'user' : 'stranger'));
  const tally = () => ['user', 'stranger'].map((kind) => asked.filter((one) => one === kind).length);
  await withChromium(async (chromium) => {
    await chromium.browser.setCookie({ name: 'theme', value: 'dark', domain: '127.0.0.1' });
    const { library } = await measureCrawl(chromium, url, manualFiles().length);
    const [own, added] = tally();
    report(`requests as a stranger, beside ${own} others`, (100 * added) / own, '%', { most: 8 });
    asked.length = 0;
    await press(library, 'Update');
    await statusOf(library, /^Crawling/);
    await statusOf(library, /^Done/);
    report(`the same in an update, beside ${tally()[0]} others`, tally()[1], 'requests', { most: 5 });
  });
}
