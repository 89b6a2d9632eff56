import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mirror } from '../../support/mirror.js';
import { doc, docsAt, layout, moved, names, reply, serveSite, tagged } from '../../support/site.js';

const FORM = '<form method="post"><input name="u"><input type="password" name="p"><button>Ingia</button></form>';
const SMALL_PRINT = `<p>${'Matumizi ya huduma hii yanategemea masharti ya shirika. '.repeat(20)}</p>`;
const manual = (count) => ({ '/docs/': doc('Home', { menu: names(count) }), ...docsAt('/docs/', names(count)) });

const WALLS = [
  ['a 401', reply('', 401)],
  ['a 403 for everything', reply('', 403)],
  ['a redirect to a page with any name', moved('/karibu')],
  ["a redirect to another host's sign-on", moved('http://localhost:9/sso?next=1')],
  ['a form in place of the page', layout(`<h1>Karibu</h1>${FORM}`)],
  ['a form with much small print', layout(`<h1>Karibu</h1>${SMALL_PRINT}${FORM}`)],
  [
    'a single button',
    layout('<h1>Karibu</h1><p>Endelea na akaunti yako.</p><form action="/sso"><button>Endelea</button></form>'),
  ],
  ['a challenge without a form', layout('<h1>Subiri kidogo</h1><p>Tunakagua kivinjari chako kabla ya kuendelea.</p>')],
];

test.each(WALLS)('stops at %s, stores nothing of it, and resumes', async (_name, wall) => {
  const m = await mirror(manual(60));
  m.site.gate = () => (m.site.asked(/\/p\d/).length > 25 ? wall : undefined);
  await expect(m.run()).rejects.toMatchObject({ name: 'FetchError', code: 'login' });
  expect(m.site.requests.length).toBeLessThan(75);
  m.site.gate = undefined;
  expect(await m.run()).toMatchObject({ pageCount: 61, errors: [], skipped: [] });
  expect(Object.values(m.pages()).join()).not.toMatch(/Karibu|Subiri/);
});

test.each(WALLS.filter(([name]) => !name.includes('another host')))(
  'promise 3: %s replaces no page in a refresh',
  async (_name, wall) => {
    const m = await mirror(manual(4));
    await m.run();
    const before = m.pages();
    m.site.gate = ({ url }) => (url === '/karibu' ? layout(`<h1>Karibu</h1>${FORM}`) : wall);
    await expect(m.run()).rejects.toThrow();
    expect(m.pages()).toEqual(before);
  },
);

test.each([WALLS[0], WALLS[4], WALLS[6]])('asks for a sign-in when the first page is %s', async (_name, wall) => {
  const m = await mirror({ '*': wall });
  await expect(m.run()).rejects.toMatchObject({ code: 'login' });
  expect(m.paths()).toEqual([]);
});

test('a few closed pages are errors of their own, and a page that shows a login form is content', async () => {
  const m = await mirror({
    ...manual(8),
    '/docs/p1': reply('', 403),
    '/docs/p2': reply('', 401),
    '/docs/p3': moved('/login?next=/docs/p3'),
    '/docs/p4': doc('Building a login form', { body: FORM }),
  });
  await m.run();
  expect(m.reasons()).toEqual({ '/docs/p1': 'forbidden', '/docs/p2': 'login', '/docs/p3': 'login' });
  expect(m.paths()).toContain('p4.md');
});

test('asks once for a sign-in when only the front page is public', async () => {
  const m = await mirror({ '/docs/': doc('Home', { menu: names(12) }), '*': reply('', 401) });
  await expect(m.run()).rejects.toMatchObject({ code: 'login' });
  expect((await m.run()).errors).toHaveLength(12);
});

test('a sign-in box on every page is no wall', async () => {
  const page = (name, menu) =>
    layout(`<h1>${name}</h1><p>A short page on ${name}.</p>`, { menu }).replace(
      '<nav>',
      `<header>${FORM}</header><nav>`,
    );
  const m = await mirror({ '/docs/': page('Home', ['a', 'b']), '/docs/a': page('a'), '/docs/b': page('b') });
  expect(await m.run()).toMatchObject({ pageCount: 3, errors: [] });
});

test('requests no link that signs out or changes data, also through a redirect, and only ever with GET', async () => {
  const m = await mirror({
    '/docs/': doc('Home', {
      menu: [['leave', 'Abmelden'], ['p?do=delete&amp;sectok=s3cr3t', 'x'], 'hop', ['api/logout', 'POST /logout']],
      body: '<p><a href="item/7" data-method="delete">Bin</a></p>',
    }),
    '/docs/hop': moved('/docs/sign_out'),
    '/docs/api/logout': doc('The logout endpoint'),
  });
  await m.run();
  expect(m.site.asked(/leave|do=delete|sign_out|item\//)).toEqual([]);
  expect(m.paths()).toEqual(['api/logout.md', 'index.md']);
  expect(JSON.stringify(m.manifest())).not.toContain('s3cr3t');
  expect(new Set(m.site.requests.map((request) => request.method))).toEqual(new Set(['GET']));
});

test('promise 6: a header goes only to its own host, and no secret into any file', async () => {
  const other = await serveSite({ '*': reply('picture', 200, { 'content-type': 'image/png' }) });
  const session = 'PHPSESSID=5ec2e75e55105ec2e7';
  const m = await mirror({
    '/docs/': reply(
      doc('Home', {
        links: [`a?${session}`],
        body: `<img alt="One" src="/hop.png"><img alt="Two" src="${other.origin}/two.png">`,
      }),
      200,
      { 'set-cookie': 'id=c00kie' },
    ),
    '/docs/a': tagged(doc('a'), '"1"'),
    '/hop.png': moved(`${other.origin}/one.png`),
  });
  await m.run({ headers: { Authorization: 'Bearer t0ken' }, images: true });
  const asStranger = m.site.requests.filter(({ headers }) => headers.authorization !== 'Bearer t0ken');
  expect(asStranger.map(({ url }) => url)).toEqual(['/docs/', '/docs/a']);
  expect(other.requests.map((request) => request.headers.authorization)).toEqual([undefined, undefined]);
  const files = fs.readdirSync(m.output, { recursive: true }).map((path) => join(m.output, path));
  const everything = files.filter((path) => fs.statSync(path).isFile()).map((path) => fs.readFileSync(path, 'utf8'));
  expect(everything.join()).not.toMatch(/t0ken|c00kie|5ec2e7/);
});
