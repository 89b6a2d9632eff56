import { describe, expect, onTestFinished, test } from 'vitest';
import { control, press, startCrawl, statusOf, textOf, textsOf, until } from '../../scripts/controls.js';
import { serveSampleManual } from '../../scripts/sample-manual/server.js';
import { launchChromium } from '../support/chromium.js';
import { command, pageFiles, sharedBrowser, siteOf } from '../support/extension-suite.js';
import { chapters, htmlPage } from '../support/manual-site.js';

const chromium = sharedBrowser(launchChromium);
const badge = (library) => library.evaluate(() => chrome.action.getBadgeText({}));

describe('a signed-in manual', () => {
  async function signedIn() {
    const manual = await serveSampleManual();
    onTestFinished(manual.close);
    const page = await chromium.open(manual.url);
    await Promise.all([page.waitForNavigation(), press(page, 'Sign in')]);
    return { manual, page };
  }

  test('is crawled from the popup, which may close, into a zip with local links', async () => {
    const { manual, page } = await signedIn();
    await chromium.allow(manual.url);
    await page.goto(`${manual.url}guide/retries`);
    const popup = await chromium.openPopup(page);
    await textOf(popup, 'option', /docs\/$/);
    await popup.select('select', manual.url);
    await textOf(popup, 'p', /^About \d pages.*Install/);
    await control(popup, 'button', 'Crawl this section').click();
    await statusOf(popup, /./);
    const library = await chromium.openLibrary();
    expect(await statusOf(library)).toMatch(/^Done 5 pages/);

    const files = await chromium.downloadCorpus(library);
    expect(Object.keys(files).sort()).toEqual([
      ...[
        '.gitignore',
        '.ignore',
        '_changes.json',
        '_manifest.json',
        '_source.json',
        '_urls.json',
        '_urls.txt',
        'api/errors.md',
        'api/queue.md',
      ],
      ...['guide/install.md', 'guide/retries.md', 'index.md', 'llms.txt'],
    ]);
    expect(files['guide/install.md']).toContain('[tried again later](retries.md#when-a-job-runs-again)');
    await page.reload();
    expect(await page.title(), 'the user is still signed in').toMatch(/^Retries/);
  });

  test('without the login, pauses with a zip that says it is incomplete', async () => {
    const manual = await serveSampleManual();
    onTestFinished(manual.close);
    const { status, files } = await chromium.crawl(manual.url);
    expect(status).toBe('Paused sign-in needed');
    expect(pageFiles(files)).toEqual({});
    expect(JSON.parse(files['_manifest.json']).complete).toBe(false);
  });

  test('pauses when the login has expired, and goes on by itself after the sign-in', async () => {
    const { manual } = await signedIn();
    const { library, files } = await chromium.crawl(manual.url);
    manual.signOutEveryone();
    await press(library, 'Update');
    await statusOf(library, /^Paused sign-in needed/);
    expect(await badge(library)).toBe('!');
    expect(pageFiles(await chromium.downloadCorpus(library))).toEqual(pageFiles(files));

    await press(library, 'Sign in and resume');
    const form = await (await chromium.browser.waitForTarget((target) => target.url().endsWith('/sign-in'))).page();
    await press(form, 'Sign in');
    expect(await statusOf(library, /^Done/)).toMatch(/^Done 5 pages/);
  });
});

test('a crawl starts once its site is granted, though the prompt closed the view that asked', async () => {
  const url = (await siteOf(chapters(1))).url.replace('127.0.0.1', 'granted.localhost');
  const library = await chromium.openLibrary();
  await command(library, 'announceCrawl', 'ticket', { source: { type: 'web', url }, options: {} });
  await chromium.allow(url);
  await library.bringToFront();
  await library.evaluate(() => chrome.permissions.request({ origins: ['http://granted.localhost/*'] }));
  expect(await statusOf(library)).toMatch(/^Done 2 pages/);
});

describe('a running crawl', () => {
  async function heldInMidRun() {
    const site = await siteOf(chapters(12));
    const release = site.hold(/chapter-1[0-2]$/);
    const library = await chromium.beginCrawl(site.url);
    await statusOf(library, /^Crawling 10 pages/);
    return { site, release, library };
  }

  test('shows on the badge, pauses while requests hang, can be downloaded, and resumes', async () => {
    const { site, release, library } = await heldInMidRun();
    await until('the badge', async () => (await badge(library)) === '10');
    await press(library, 'Pause');
    await statusOf(library, /^Paused 10 pages/);
    const files = await chromium.downloadCorpus(library);
    expect(Object.keys(pageFiles(files))).toHaveLength(10);
    expect(JSON.parse(files['_manifest.json']).complete).toBe(false);

    release();
    site.requests.length = 0;
    await press(library, 'Resume');
    await statusOf(library, /^Done 13 pages/);
    expect(site.requests).not.toContain('/docs/chapter-5');
    await until('the badge', async () => (await badge(library)) === '✓');
    await until('the badge to clear', async () => (await badge(library)) === '');
  });

  test('resumes by itself after its worker is stopped, to the same corpus', async () => {
    const { site, release, library } = await heldInMidRun();
    const other = await chromium.open('about:blank');
    await library.goto('about:blank');
    await chromium.stopWorker(other);
    site.requests.length = 0;
    release();
    await until('the alarm to start the worker', () => site.requests.includes('/docs/chapter-12'));

    const reopened = await chromium.openLibrary();
    await statusOf(reopened, /^Done 13 pages/);
    const interrupted = await chromium.downloadCorpus(reopened);
    await press(reopened, 'Delete');
    await press(reopened, 'Delete corpus');
    await textOf(reopened, '.welcome');
    const { files } = await chromium.crawl(site.url);
    expect(pageFiles(interrupted)).toEqual(pageFiles(files));
    expect(interrupted['llms.txt']).toBe(files['llms.txt']);
  });

  test('when cancelled, leaves the last finished corpus', async () => {
    const site = await siteOf(chapters(3));
    const { library, files } = await chromium.crawl(site.url);
    site.pages['/docs/chapter-1'] = htmlPage('Chapter 1', '<p>Rewritten.</p>');
    site.hold(/chapter-3/);
    await press(library, 'Update');
    await statusOf(library, /^Crawling 3 pages/);
    await press(library, 'Cancel');
    await statusOf(library, /^Done 4 pages/);
    expect(await chromium.downloadCorpus(library)).toEqual(files);
  });
});

describe('a finished corpus', () => {
  test('is refreshed by its URL, and lists what changed', async () => {
    const site = await siteOf(chapters(3));
    const { library } = await chromium.crawl(site.url);
    site.pages['/docs/chapter-2'] = htmlPage('Chapter 2', '<p>Rewritten.</p>');
    await startCrawl(library, site.url);
    await control(library, 'link', '1 changed').click();
    expect(await textOf(library, '.group')).toMatch(/Changed.*Chapter 2/);
    expect(await textsOf(library, '[role=status]')).toHaveLength(1);
  });

  test('lists a failed page with its referrer, and retries it alone', async () => {
    const { '/docs/chapter-2': missing, ...pages } = chapters(3);
    const site = await siteOf(pages);
    const { library, status } = await chromium.crawl(site.url);
    expect(status).toMatch(/^Done 3 pages.*1 failed/);
    await control(library, 'link', '1 URL not saved').click();
    expect(await textOf(library, '.group')).toMatch(/Not found.*chapter-2.*404.*Linked from .*\/docs\/$/);

    site.pages['/docs/chapter-2'] = missing;
    site.requests.length = 0;
    await press(library, 'Retry failed pages');
    await statusOf(library, /^Done 4 pages/);
    // The page is as short as a wall, so one good page is asked for again.
    expect([...new Set(site.requests.filter((path) => path.includes('chapter')))]).toEqual([
      '/docs/chapter-2',
      '/docs/chapter-1',
    ]);
  });

  test('follows its options, which can be remembered for the site', async () => {
    const site = await siteOf(chapters(3));
    await chromium.allow(site.url);
    const library = await chromium.openLibrary();
    await library.locator('summary').click();
    await library.type('.fields textarea', 'chapter-[12]');
    await control(library, 'checkbox', 'Remember these options for this site').click();
    await startCrawl(library, site.url);
    expect(await statusOf(library)).toMatch(/^Done 2 pages.*2 skipped/);

    await press(library, 'Delete');
    await press(library, 'Delete corpus');
    await textOf(library, '.welcome');
    expect((await chromium.crawl(site.url)).status).toMatch(/^Done 2 pages/);
  });
});

describe('each fault is named', () => {
  test('a malformed URL, pattern or selector, before any request', async () => {
    const site = await siteOf(chapters(1));
    const library = await chromium.openLibrary();
    await startCrawl(library, 'htp:/docs');
    await textOf(library, '[role=alert]', /^Start URL: "htp:\/docs" is not a valid URL/);
    await library.locator('summary').click();
    await control(library, 'textbox', 'Start URL').fill(site.url);
    await control(library, 'textbox', 'Content selector').fill('main[');
    await press(library, 'Crawl');
    await textOf(library, '[role=alert]', /not a valid CSS selector/);
    await library.type('.fields textarea', '(');
    await press(library, 'Crawl');
    await textOf(library, '[role=alert]', /^Exclude: Invalid regular expression/);
    expect(site.requests).toEqual([]);
  });

  test('a refused permission', async () => {
    const library = await chromium.openLibrary();
    // A test cannot press "Deny" in the browser's own prompt.
    await library.evaluate(
      () => void (chrome.permissions.request = async (_wanted, answer) => answer?.(false) ?? false),
    );
    await startCrawl(library, 'http://localhost/docs/');
    await textOf(library, '[role=alert]', /no permission to read localhost/);
    expect(await textsOf(library, '[role=status]')).toEqual([]);
  });

  test('an unreachable site, whose stored pages stay', async () => {
    const site = await siteOf(chapters(2));
    const { library, files } = await chromium.crawl(site.url);
    await site.close();
    await press(library, 'Update');
    expect(await statusOf(library, /^Failed/)).toContain(`Could not reach ${new URL(site.url).host}`);
    expect(pageFiles(await chromium.downloadCorpus(library))).toEqual(pageFiles(files));
  });

  test('robots.txt, with the override offered', async () => {
    const site = await siteOf({
      ...chapters(2),
      '/robots.txt': { type: 'text/plain', body: 'User-agent: *\nDisallow: /' },
    });
    const { library, status } = await chromium.crawl(site.url);
    expect(status).toMatch(/^Failed.*robots\.txt/);
    await press(library, 'Ignore robots.txt and crawl');
    await statusOf(library, /^Done 3 pages/);
  });
});
