// Pages that their own requests fill, when those requests fail.
import { describe, expect, onTestFinished, test } from 'vitest';
import { press, statusOf } from '../../scripts/controls.js';
import { launchChromium } from '../support/chromium.js';
import { offprint, pagesIn, scratchFolder } from '../support/command.js';
import { sharedBrowser } from '../support/extension-suite.js';
import { manualPage, redirectTo, reply, serveLiveSite } from '../support/live-site.js';

const chromium = sharedBrowser(launchChromium);
const NAMES = ['clay', 'glaze', 'kiln', 'wheel'];
const MENU = `<nav>${NAMES.map((name) => `<a href="/docs/${name}">${name}</a>`).join(' ')}</nav>`;
const proseOf = (name) => `<p>${`The ${name} is looked after as this paragraph tells at some length. `.repeat(10)}</p>`;
const lastPartOf = (name) => `The last word on the ${name} is said here`;

/** Each way for a page to ask for the second half of its text, which it hands to `show`. */
const WAYS = {
  fetch: 'fetch(`/api/${name}/rest`).then((answer) => answer.json()).then(({ text }) => show(text))',
  XMLHttpRequest: `const request = new XMLHttpRequest(); request.open('GET', '/api/rest.php?strona=' + name);
    request.responseType = 'json'; request.onload = () => request.response && show(request.response.text); request.send()`,
  POST: `fetch('/api/query', { method: 'POST', headers: { name } }).then((answer) => answer.json()).then(({ text }) => show(text))`,
};

/** `failureOf` may give a route that answers in place of the second half of a page. */
async function serveHalves(way, failureOf, extra = '') {
  const app = (name) => `<!doctype html><meta charset="utf-8"><title>Manual</title><div id="root"></div><script>{
    const name = '${name}', show = (text) => root.lastChild.insertAdjacentHTML('beforeend', '<p>' + text + '</p>');
    root.innerHTML = '${MENU}<main><h1>About the ${name}</h1>${proseOf(name)}</main>'; ${WAYS[way]}; ${extra} }</script>`;
  const site = await serveLiveSite({
    ...Object.fromEntries(['', ...NAMES].map((name) => [`/docs/${name}`, app(name || 'studio')])),
    '/login': manualPage('<form method="post"><input name="email"></form>', 'Willkommen'),
    '*'(request, response, url) {
      const name =
        request.headers.name ?? url.searchParams.get('strona') ?? /^\/api\/(\w+)\/rest/.exec(url.pathname)?.[1];
      const json = reply(JSON.stringify({ text: lastPartOf(name) }), { 'content-type': 'application/json' });
      const other = reply('', {}, url.pathname.startsWith('/api/') ? 500 : 404);
      (name ? (failureOf(name, request) ?? json) : other)(request, response);
    },
  });
  onTestFinished(site.close);
  return { ...site, url: `${site.origin}/docs/` };
}

const cutOff = (_request, response) => {
  response.writeHead(200, { 'content-length': 99 }).write('{', () => response.destroy());
};

function expectWhole(files) {
  for (const name of NAMES) expect(files[`${name}.md`]).toContain(lastPartOf(name));
}

describe('a request that fails', () => {
  test.each([
    ['fetch', 'a broken connection', cutOff],
    ['XMLHttpRequest', 'a 404', reply('', {}, 404)],
    ['POST', 'a 429', reply('{}', {}, 429)],
  ])('once is made again: %s, with %s', async (way, _, failure) => {
    let failures = 1;
    const site = await serveHalves(way, (name) => (name === 'kiln' && failures-- > 0 ? failure : undefined));
    const { status, files } = await chromium.crawl(site.url);
    expect(status).toMatch(/^Done 5 pages[^f]*$/);
    expectWhole(files);
  });

  test('each time has its page listed as failed, and the stored version stays', async () => {
    let isBroken = false;
    const site = await serveHalves('fetch', (name) => (isBroken && name === 'kiln' ? reply('', {}, 503) : undefined));
    const folder = scratchFolder();
    await offprint([site.url, '-o', folder, '-q']);
    isBroken = true;
    const { stderr } = await offprint(['update', folder]);
    expect(stderr).toMatch(/Part of the page is missing: its request to .*\/rest got HTTP 503/);
    expectWhole(pagesIn(folder));
  });

  test('on the start page, before any other has shown what it brings, costs only that page', async () => {
    const site = await serveHalves('XMLHttpRequest', (name) => (name === 'studio' ? reply('', {}, 500) : undefined));
    const { status, files } = await chromium.crawl(site.url);
    expect(status).toMatch(/^Done 4 pages.*1 failed/);
    expectWhole(files);
  });

  test('on every page, and brings no text, fails none', async () => {
    const extra = `fetch('/api/flags?t=' + Date.now()); fetch('/api/seen/About-the-' + name); fetch('/api/track', { method: 'POST' });
      fetch('http://localhost:1/collect').catch(() => {})`;
    const site = await serveHalves('fetch', () => undefined, extra);
    const { status, files } = await chromium.crawl(site.url);
    expect(status).toMatch(/^Done 5 pages[^f]*$/);
    expectWhole(files);
  });
});

test.each([
  ['a 401', 'fetch', reply('', {}, 401), ['studio']],
  ['a redirect to a form', 'XMLHttpRequest', redirectTo('/login'), ['studio', 'clay', 'glaze']],
])('pages whose data met %s are read again after the sign-in', async (_, way, wall, readInTime) => {
  let login = 'holds';
  const site = await serveHalves(way, (name) => {
    if (login === 'holds' && !readInTime.includes(name)) login = 'ended';
    return login === 'ended' ? wall : undefined;
  });
  const { status, library } = await chromium.crawl(site.url);
  expect(status).toMatch(/^Paused sign-in needed/);
  login = 'renewed';
  await press(library, 'Sign in and resume');
  expect(await statusOf(library, /^Done/)).toMatch(/^Done 5 pages[^f]*$/);
  expectWhole(await chromium.downloadCorpus(library));
});

describe('a placeholder in a page that has its other text', () => {
  const TABLE = '<table><tr><th>Cone<th>Heat<tr><td>six<td>1222</table>';

  /** Only the last page has it, so it is none of the crawl's samples. */
  async function serveWith(placeholder, data = reply(TABLE)) {
    const others = ['a', 'b', 'c', 'd', 'e', 'f'];
    const pageOf = (name, body) => `${manualPage(proseOf(name) + body, name)}<script src="/theme.js"></script>`;
    const site = await serveLiveSite({
      '/docs/': pageOf('studio', others.map((name) => `<a href="${name}">${name}</a>`).join(' ')),
      ...Object.fromEntries(others.map((name) => [`/docs/${name}`, pageOf(name, '<a href="cones">Cones</a>')])),
      '/docs/cones': pageOf('cone', `<h2>Heat</h2>${placeholder}`),
      '/theme.js': `const slot = document.querySelector('h2 + *');
        if (slot) fetch('/heat').then(async (answer) => answer.ok && (slot.outerHTML = await answer.text()));`,
      '/heat': data,
    });
    onTestFinished(site.close);
    return `${site.origin}/docs/`;
  }

  test.each([
    '<div id="t">Wczytywanie…</div>',
    '<table><tr><th>Cone<th>Heat<tr><td colspan="2">Un instant</table>',
    '<div data-table="heat"></div>',
    '<p id="t">Bitte warten</p>',
  ])('has the page rendered: %s', async (placeholder) => {
    const { files } = await chromium.crawl(await serveWith(placeholder));
    expect(files['cones.md']).toContain('| six | 1222 |');
    expect(JSON.parse(files['_manifest.json']).pages.filter(({ loader }) => loader === 'render')).toHaveLength(1);
  });

  test('has the command render it too', async () => {
    const { stdout } = await offprint(['page', `${await serveWith('<div id="t">読み込んでいます…</div>')}cones`]);
    expect(stdout).toContain('| six | 1222 |');
  });

  test('that its request never fills has the page listed as failed', async () => {
    const { status, files } = await chromium.crawl(await serveWith('<div id="t">Loading…</div>', reply('', {}, 500)));
    expect(status).toMatch(/^Done 7 pages.*1 failed/);
    expect(files).not.toHaveProperty(['cones.md']);
  });
});
