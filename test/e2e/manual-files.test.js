// PDFs, Office files, notebooks and API descriptions in the built extensions.
import { deflateSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { control, press, textOf, until } from '../../scripts/controls.js';
import { launchChromium } from '../support/chromium.js';
import { pageFiles, sharedBrowser } from '../support/extension-suite.js';
import { describeInFirefox, launchFirefox } from '../support/firefox.js';
import { SAMPLES } from '../support/office.js';
import { at, book, JAPAN, leaflet, pdfOf, stroke } from '../support/pdf.js';
import { serveRealApp } from '../support/real-app.js';
import { doc, serveSite, text } from '../support/site.js';

const pdf = (bytes) => text(bytes, 'application/pdf');
const packed = (content) => pdf(pdfOf([{ filter: '/FlateDecode', data: deflateSync(content) }]));
const LEAFLET = { '/docs/leaflet.pdf': pdf(leaflet('Wedge it.', JAPAN)) };
const SAVED_LEAFLET = /^---\ntitle: "Kilns"\nsource: .*leaflet.pdf\n[^]*# Kilns\n\nWedge it.\n\n日本\n$/;

function inEitherBrowser(browser) {
  test('a PDF as the start URL gives a file a chapter', async () => {
    const site = await serveSite({ '/kiln.pdf': pdf(book(['Clay', 'Glaze'])) });
    const { status, files } = await browser.crawl(`${site.origin}/kiln.pdf`);
    expect(status).toMatch(/^Done 3 pages/);
    expect(files['kiln/clay.md']).toContain('# 1 Clay\n\n[See the end.](glaze.md)');
  });

  test('a packed PDF is read with its rules', async () => {
    const struck = [at(72, 100, 'Use 10 20 now'), stroke(92.5, 97, 103.7, 97)].join('\n');
    const site = await serveSite({ '/a.pdf': packed(struck) });
    expect(Object.values((await browser.crawl(`${site.origin}/a.pdf`)).files).join()).toContain('Use ~~10~~ 20 now');
  });

  test('a packed PDF that unpacks to very much is refused', async () => {
    const site = await serveSite({ '/a.pdf': packed(Buffer.alloc(40 * 1024 * 1024, ' ')) });
    expect((await browser.crawl(`${site.origin}/a.pdf`)).status).toMatch(/^Failed[^]*unpacks to more than/);
  });

  test.each(Object.keys(SAMPLES))('%s as the start URL gives the same Markdown as in Node', async (name) => {
    const [bytes, ending] = SAMPLES[name];
    const site = await serveSite({ [`/${name}`]: text(bytes, 'application/octet-stream') });
    const { files } = await browser.crawl(`${site.origin}/${name}`);
    expect(files[`${name}.md`].slice(-ending.length)).toBe(ending);
  });

  test.each(['swagger', 'redoc'])('the real %s leads to its description, and is never run', async (name) => {
    const site = await serveRealApp(name);
    onTestFinished(() => site.close());
    const { files } = await browser.crawl(site.url);
    expect(Object.values(pageFiles(files)).find((file) => file.includes('\n# GET /firings\n'))).toContain(
      'How many to return',
    );
    expect(site.requests.filter(({ path }) => path.startsWith('/package'))).toEqual([]);
  });
}

describe('in Chromium', () => {
  const chromium = sharedBrowser(launchChromium);

  test.each([
    ['a PDF', '/docs/leaflet.pdf', SAVED_LEAFLET],
    ['a Markdown file', '/notes.md', /\n# Notes\n\nDry it.\n$/],
    ['an API description', '/api.yaml', /\n# Kilns\n[^]*\n## GET \/pots\n/],
  ])('the popup saves the tab of %s', async (_name, path, expected) => {
    const site = await serveSite({
      ...LEAFLET,
      '/notes.md': text('# Notes\n\nDry it.'),
      '/api.yaml': text('openapi: 3.0.0\ninfo: { title: Kilns }\npaths: { /pots: { get: {} } }'),
    });
    const popup = await chromium.openPopup(await chromium.open(site.origin + path));
    await textOf(popup, '.preview', /^# /);
    if (process.env.SCREENSHOTS)
      await popup.screenshot({ path: `${process.env.SCREENSHOTS}/tab${path.slice(-4)}.png` });
    await press(popup, 'Save page as Markdown');
    expect((await chromium.download('.md')).bytes.toString()).toMatch(expected);
  });

  inEitherBrowser(chromium);

  test('a crawl counts the PDFs that it left, and takes them once the option is set', async () => {
    const site = await serveSite({ '/docs/': doc('Home', { links: ['leaflet.pdf'] }), ...LEAFLET });
    const library = await chromium.beginCrawl(`${site.origin}/docs/`);
    await textOf(library, 'main', /Left out 1 linked PDF/);
    await library.goto(`${library.url().split('#')[0]}#/`);
    await library.locator('.card h2 a, .card h3 a').click();
    await control(library, 'link', 'Options').click();
    await control(library, 'checkbox', 'Convert linked PDFs and Office files').click();
    if (process.env.SCREENSHOTS) await library.screenshot({ path: `${process.env.SCREENSHOTS}/pdf-option.png` });
    await press(library, 'Save and update');
    await textOf(library, '[role=status]', /^Done 2 pages/);
  });
});

describeInFirefox('in Firefox', () => {
  const firefox = sharedBrowser(launchFirefox);
  inEitherBrowser(firefox);

  test("a toolbar click saves a PDF's tab on an allowed site", async () => {
    const site = await serveSite(LEAFLET);
    await firefox.crawl(`${site.origin}/docs/leaflet.pdf`);
    const settings = await firefox.openLibrary('#/settings');
    await settings.locator('[type=checkbox]').click();
    await until('the popup to be off', () => settings.evaluate(async () => !(await browser.action.getPopup({}))));
    await firefox.clickToolbar(await firefox.open(`${site.origin}/docs/leaflet.pdf`));
    expect((await firefox.download('.md')).bytes.toString()).toMatch(SAVED_LEAFLET);
  });
});
