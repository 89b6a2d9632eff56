import { describe, expect, test } from 'vitest';
import { behindLogin, byReader, isSignedIn, LOGIN, madeUp } from '../../support/login.js';
import { doc, docsAt, layout, moved, names, reply } from '../../support/site.js';
import { ORIGIN, simulate } from '../support/simulation.js';

const SIGNED_IN = { options: { credentials: { headers: LOGIN } } };
const IN_BROWSER = { options: { usesBrowserLogin: true } };
const uuid = (seed) => madeUp(seed).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
const letters = (seed, length) =>
  madeUp(seed, 86, 'base64')
    .replace(/[^a-z\d]/gi, '')
    .slice(0, length);
const everything = ({ files, store }) =>
  JSON.stringify([files(), [...store.blobs.values()].map((bytes) => Buffer.from(bytes).toString())]).replaceAll(
    '\\',
    '',
  );

const withPage = (route) => ({ '/docs/': doc('Home', { links: ['page'] }), '/docs/page': route });

const KEYS = {
  hex: madeUp('a'),
  'like a commit': madeUp('b', 40),
  uuid: uuid('c'),
  prefixed: `kiln_live_${letters('d', 24)}`,
  base64: `${letters('e', 12)}+${letters('f', 14)}/${letters('g', 15)}=`,
  'web token': `eyJ${letters('h', 20)}.eyJ${letters('i', 30)}.${letters('j', 43)}`,
  licence: '7KQ2M-XW9RT-4HB8N-C6ZD3',
};

const PLACES = {
  'Polish prose': (key) => `<p>Wklej wartość <b>${key}</b> do pliku ustawień i uruchom piec ponownie.</p>`,
  'coloured code': (key) =>
    `<pre><code>kiln.connect(<span>"${key.slice(0, 9)}</span><span>${key.slice(9)}"</span>)</code></pre>`,
  'a table': (key) => `<table><tr><th>Umgebung<th>Wert<tr><td>Test<td>${key}</table>`,
  'a field': (key) => `<p>接続文字列を設定に貼り付けてください。</p><input readonly value="${key}">`,
  'a heading that is linked to': (key) => `<h2 id="mine">Account ${key}</h2><p>See <a href="#mine">above</a>.</p>`,
  "another site's address": (key) =>
    `<p>Open <a href="https://play.test/?with=${encodeURIComponent(key)}">the sandbox</a> now.</p>`,
  'an image': (key) => `<p>Status <img alt="Badge" src="/badge/${encodeURIComponent(key)}/ok.svg"> today.</p>`,
};

describe.each(Object.entries(KEYS))('a key that is %s', (_, key) => {
  const core = key.split(/[^a-z\d]/i).toSorted((a, b) => b.length - a.length)[0];

  test.each(Object.entries(PLACES))('is masked in %s where a stranger sees another', async (_, place) => {
    const m = simulate(withPage(byReader((isIn) => doc('Page', { body: place(isIn ? key : 'SAMPLE') }))));
    const corpus = await m.run(SIGNED_IN);
    expect(everything(m).toLowerCase()).not.toContain(core.toLowerCase());
    expect(corpus.untracked).toBeUndefined();
  });

  test('stays where everyone sees it', async () => {
    const body = Object.values(PLACES)
      .map((place) => place(key))
      .join('');
    const m = simulate(withPage(byReader((isIn) => doc('Page', { body, menu: isIn ? [['/me', 'My account']] : [] }))));
    await m.run(SIGNED_IN);
    expect(everything(m)).toContain(core);
    expect(everything(m)).not.toContain('REDACTED');
  });
});

describe('on a page that a stranger cannot read', () => {
  async function textWith(body) {
    const m = simulate(behindLogin(withPage(doc('Page', { body }))));
    await m.run(SIGNED_IN);
    return m.pages()['page.md'].replaceAll('\\', '');
  }

  test.each([
    [`<p>Twój klucz: ${uuid('a')}</p>`, uuid('a')],
    [`<p>Use ${madeUp('b')} when the kiln asks.</p>`, madeUp('b')],
    [`<p>Ваш токен:</p><pre>${madeUp('c', 40)}</pre>`, madeUp('c', 40)],
    [`<table><tr><th>Name<th>Secret<tr><td>Oven<td>x<tr><td>Kiln<td>${madeUp('d', 64)}</table>`, madeUp('d', 64)],
    [`<pre>curl -u ${letters('e', 28)}: $HOST</pre>`, letters('e', 28)],
    [`<pre>KILN_PASSWORD=x7Qp2vL9rT4m</pre>`, 'x7Qp2vL9rT4m'],
    ['<pre>psql postgres://kiln:Gl4zeAndFire@db.kiln.internal:5432/main</pre>', 'Gl4zeAndFire'],
    [`<p><a href="/calendar/${madeUp('f')}/all.ics">Calendar</a></p>`, madeUp('f')],
    [`<p>You are ${LOGIN.cookie.split('=')[1]}.</p>`, LOGIN.cookie.split('=')[1]],
    [
      `<pre>-----BEGIN RSA PRIVATE KEY-----\nMI${letters('g', 62)}\n${letters('h', 64)}\n${letters('i', 20)}==\n-----END RSA PRIVATE KEY-----</pre>`,
      letters('h', 64),
    ],
    [`<p><a href="https://api.other.test/me?api_key=${madeUp('j', 40)}">Try it</a></p>`, madeUp('j', 40)],
    [`<p><img alt="Map" src="https://maps.other.test/a.png?access_token=${madeUp('k')}"></p>`, madeUp('k')],
    [`<p><a href="https://hooks.other.test/services/${letters('l', 24)}">Notify</a></p>`, letters('l', 24)],
    [`<p>API token for user id 7: ${madeUp('m', 40)}</p>`, madeUp('m', 40)],
    ['<pre>password = "tR7!kq#92$Lm@x4Z"</pre>', '92$Lm'],
    [`<pre>secret: b'${letters('n', 20)}+kHY6h21KM='</pre>`, 'kHY6h21KM'],
  ])('a key is masked in %s', async (body, key) => {
    const text = await textWith(body);
    expect(text).not.toContain(key);
    expect(text).toContain('REDACTED');
  });

  test.each([
    [`<p>The key change came with commit ${madeUp('a', 40)}.</p>`, madeUp('a', 40)],
    [`<pre>${madeUp('b')}  kiln.tar.gz</pre>`, madeUp('b')],
    [`<pre>image: kiln@sha256:${madeUp('c', 64)}</pre>`, madeUp('c', 64)],
    [`<pre>{ "order": "${uuid('d')}", "customerId": "${letters('e', 24)}" }</pre>`, letters('e', 24)],
    [`<p>Keys are in <a href="https://drive.test/d/${letters('f', 44)}/edit">this sheet</a>.</p>`, letters('f', 44)],
    [`<p><img alt="Chart" src="/uploads/${madeUp('g')}/chart.png"></p>`, madeUp('g')],
    ['<pre>kubectl logs kiln-7d9f8b6c5d-x2k4j</pre>', 'kiln-7d9f8b6c5d-x2k4j'],
    ['<p>The key is TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256.</p>', 'AES_128_GCM_SHA256'],
    [
      `<pre>-----BEGIN CERTIFICATE-----\nMI${letters('h', 62)}\n${letters('i', 64)}\n${letters('j', 30)}\n-----END CERTIFICATE-----</pre>`,
      letters('j', 30),
    ],
    [`<p>The token refresh bug was fixed in ${madeUp('k', 40)}.</p>`, madeUp('k', 40)],
    ['<pre>kubectl -n keycloak logs sso-7d9f8b6c5d-x2k4j</pre>', 'sso-7d9f8b6c5d-x2k4j'],
    [`<pre>b64decode('${btoa('the kiln is still warm today')}')</pre>`, btoa('the kiln is still warm today')],
    ['<pre>password = "${Kiln_Pass2}"</pre>', 'Kiln_Pass2'],
  ])('what is no key stays in %s', async (body, value) => {
    const text = await textWith(body);
    expect(text).toContain(value);
    expect(text).not.toContain('REDACTED');
  });

  test.each([(id) => `/docs/${id}`, (id) => `/docs/view?id=${id}`, (id) => `/docs/view?seite=${id}`])(
    'pages whose addresses hold random ids are all stored (%#)',
    async (address) => {
      const paths = names(4).map((name) => address(madeUp(name)));
      const pages = Object.fromEntries(paths.map((path, at) => [path, doc(`Part ${'abcd'[at]}`)]));
      const m = simulate(behindLogin({ '/docs/': doc('Home', { links: paths }), ...pages }));
      expect((await m.run(SIGNED_IN)).pages).toHaveLength(5);
    },
  );
});

test.each([0, 500])('what one page proves of a value holds on a private page too, read %i ms apart', async (delay) => {
  const [own, sample] = [uuid('own'), madeUp('sample')];
  const m = simulate({
    '/docs/': doc('Home', { links: ['open', 'closed'] }),
    '/docs/open': byReader((isIn) =>
      doc('Open', { body: `<p>Send ${isIn ? own : 'it'} along, or try ${sample} first.</p>` }),
    ),
    ...behindLogin({ '/docs/closed': doc('Closed', { body: `<pre>kiln fire ${own} ${sample}</pre>` }) }),
  });
  m.site.latency = (url) => (url.endsWith('open') ? delay : 500 - delay);
  await m.run(SIGNED_IN);
  expect(m.pages()['closed.md']).toContain(`kiln fire REDACTED ${sample}`);
});

test('a key in a title, a menu or a redirect reaches neither a file name nor the manifest', async () => {
  const key = madeUp('a');
  const m = simulate({
    '/docs/': byReader((isIn) => doc('Home', { links: ['a', 'b'], menu: isIn ? [`/docs/feeds/${key}/all`] : [] })),
    '/docs/a': byReader((isIn) => doc(`Project ${isIn ? key : 'sample'}`)),
    '/docs/b': byReader((isIn) => moved(isIn ? `/docs/c?pass=${key}` : '/docs/c')),
    '/docs/c': doc('Cones'),
  });
  await m.run(SIGNED_IN);
  expect(m.paths()).toEqual(['a.md', 'c.md', 'index.md']);
  expect(everything(m)).not.toContain(key);
});

test('keepSecrets leaves the key, and an update without it masks the page although the site has not changed', async () => {
  const key = madeUp('a');
  const m = simulate(behindLogin(withPage(doc('Page', { body: `<p>Your key is ${key}.</p>` }))));
  await m.run({ ...SIGNED_IN, keepSecrets: true });
  expect(m.pages()['page.md']).toContain(key);
  expect(m.files()['_manifest.json']).not.toContain('keepSecrets');
  await m.run(SIGNED_IN);
  expect(m.pages()['page.md']).toContain('Your key is REDACTED.');
});

describe('a key in the start address', () => {
  const key = letters('start', 22);
  const guarded = (routes, has) => ({
    '*': (request, response) =>
      reply(
        routes(request.url.split('?')[0]) ?? '',
        has(request) ? (routes(request.url.split('?')[0]) ? 200 : 404) : 403,
      )(request, response),
  });

  test.each([
    ['in the query of every link', `/docs/?share=${key}`, '/docs/', (name) => `${name}?share=${key}`],
    ['in the path', `/g/${key}/docs/`, `/g/${key}/docs/`, (name) => `/g/${key}/docs/${name}`],
  ])('is in no file when it is %s', async (_, start, folder, link) => {
    const pages = { [folder]: doc('Home', { links: ['a', 'b'].map(link) }), ...docsAt(folder, ['a', 'b']) };
    const m = simulate(
      guarded(
        (path) => pages[path],
        ({ url }) => url.includes(key) || url === '/robots.txt',
      ),
      start,
    );
    const corpus = await m.run();
    expect(m.paths()).toEqual(['a.md', 'b.md', 'index.md']);
    expect(m.pages()['index.md']).toContain('](a.md)');
    expect(everything(m) + JSON.stringify(corpus)).not.toContain(key);
    expect(corpus.untracked).toBe(true);
    expect((await m.run()).changes.unchanged).toHaveLength(3);
  });

  test('leaves a corpus that has stored it, with no page lost', async () => {
    const pages = {
      '/docs/': doc('Home', { links: names(5).map((name) => `${name}?token=${key}`) }),
      ...docsAt('/docs/', names(5)),
    };
    const m = simulate(
      guarded(
        (path) => pages[path],
        ({ url }) => url.includes(key) || url === '/robots.txt',
      ),
      `/docs/?token=${key}`,
    );
    await m.run({ keepSecrets: true });
    expect(m.files()['_manifest.json']).toContain(key);
    expect((await m.run()).pages).toHaveLength(6);
    expect(Object.values(m.files()).join()).not.toContain(key);
  });

  test.each([`/docs/${madeUp('a', 40)}/`, `/docs/${uuid('a')}/`, `/docs/?id=${madeUp('a')}`])(
    'is not seen in %s',
    async (start) => {
      const m = simulate({ [start]: doc('Home') }, start);
      expect((await m.run()).settings.source.url).toBe(ORIGIN + start);
    },
  );
});

describe('a corpus is untracked', () => {
  const open = () => ({ '/docs/': doc('Home', { links: names(12) }), ...docsAt('/docs/', names(12)) });
  const passage = '<p>Kunden erreichen die Werkstatt auch nachts unter der Durchwahl vier.</p>';

  test.each([
    ['one page redirects a stranger', behindLogin({ '/docs/p11': doc('p11') }, moved('/enter'))],
    ['one page is not found by a stranger', behindLogin({ '/docs/p11': doc('p11') }, reply('', 404))],
    ['a stranger gets a teaser', behindLogin({ '/docs/p11': doc('p11') }, layout('<h1>p11</h1><p>Abonnez-vous.</p>'))],
    ['a stranger lacks one sentence', { '/docs/p11': byReader((isIn) => doc('p11', { body: isIn ? passage : '' })) }],
    [
      'a stranger lacks a small table',
      {
        '/docs/p11': byReader((isIn) =>
          doc('p11', {
            body: isIn ? '<table><tr><th>Kunde<th>Rabatt<tr><td>Ofenbau<td>12<tr><td>Tonwerk<td>Stufe 3</table>' : '',
          }),
        ),
      },
    ],
  ])('if %s', async (_, routes) => {
    const m = simulate({ ...open(), '/enter': layout('<h1>Bienvenue</h1>'), ...routes });
    expect(await m.run(SIGNED_IN)).toMatchObject({ untracked: true, privatePage: `${ORIGIN}/docs/p11` });
    expect(Object.keys(m.files()).slice(0, 3)).toEqual(['.gitignore', '.ignore', '_source.json']);
    expect(m.files()['_source.json']).not.toMatch(/Home|p11|visitor/);
  });

  test('not for a greeting, nor for a tip that changes with every reply', async () => {
    const tips = [
      'Wedge the clay well before you start',
      'Let every glaze dry overnight on a shelf',
      'Never open a door that is still hot',
    ];
    let asked = 0;
    const m = simulate({
      ...open(),
      '/docs/p1': byReader((isIn) => doc('p1', { body: isIn ? '<p>Hello, Jo Bloggs</p>' : '' })),
      '/docs/p2': byReader(() => doc('p2', { body: `<p>${tips[asked++ % 3]}.</p>` })),
    });
    expect((await m.run(SIGNED_IN)).untracked).toBeUndefined();
  });

  test('not if it was there before', async () => {
    const m = simulate(open());
    await m.run();
    Object.assign(m.site.routes, behindLogin({ '/docs/p1': doc('Private') }));
    expect(await m.run(SIGNED_IN)).toMatchObject({ untracked: undefined, privatePage: `${ORIGIN}/docs/p1` });
  });
});

test('in a browser, a public manual with a sample key on every page costs few more requests, and its update one', async () => {
  const body = `<pre>kiln --key ${madeUp('sample')}</pre>`;
  const m = simulate({ '/docs/': doc('Home', { links: names(200), body }), ...docsAt('/docs/', names(200), { body }) });
  const requestsOf = async (given) => (m.site.requests.splice(0), await m.run(given), m.site.requests.length);
  const [first, update] = [await requestsOf(IN_BROWSER), await requestsOf(IN_BROWSER)];
  const plain = await requestsOf();
  expect(first).toBeLessThan(plain * 1.05);
  expect(update).toBeLessThanOrEqual(plain + 1);
  expect(m.site.requests.some(isSignedIn)).toBe(false);
});
