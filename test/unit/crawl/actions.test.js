import { describe, expect, test } from 'vitest';
import { behindLogin, byReader, isSignedIn, LOGIN, madeUp } from '../../support/login.js';
import { doc, layout, moved, text } from '../../support/site.js';
import { simulate } from '../support/simulation.js';

const SIGNED_IN = { options: { credentials: { headers: LOGIN } } };
const HEAD = '<link rel="stylesheet" href="/site.css">';
const SHEET = {
  '/site.css': text('.pill { display: inline-block; padding: 4px 9px; background: #246; color: #fff }', 'text/css'),
};

const CONTROLS = {
  'a role': '<a role="button" href="/docs/ovens/7/zapal">Zapal</a>',
  'a class of a module': '<a class="Toolbar_primaryButton__x1" href="/docs/ovens/7/zapal">点火</a>',
  'a button inside': '<a href="/docs/ovens/7/zapal"><button>Allumer</button></a>',
  'an inline style': '<a style="padding:6px;border:1px solid #333" href="/docs/ovens/7/zapal">Zünden</a>',
  'a style sheet': '<a class="pill" href="/docs/ovens/7/zapal">Encender</a>',
  'utility classes': '<a class="rounded px-4 py-2 bg-red-600" href="/docs/ovens/7/zapal">Sytytä uuni nyt</a>',
  'a short token': '<a href="/docs/ovens/7/zapal?t=9f3a1c7e">light it</a>',
  nofollow: '<a rel="noopener nofollow" href="/docs/ovens/7/zapal">light it</a>',
  'a token of any name': `<a href="/docs/ovens/7/zapal?z=${madeUp('z')}">light it</a>`,
  'a named token': `<a href="/docs/ovens/7/zapal?auth_key=${madeUp('y')}">light it</a>`,
};

const manual = (page) => ({ '/docs/': doc('Home', { links: ['ovens'] }), '/docs/ovens': page });
const actions = ({ site }) => site.asked(/zapal/).filter(isSignedIn);

describe.each(Object.entries(CONTROLS))('a link with %s', (_, link) => {
  const body = `<p>The oven is cold. ${link}</p>`;

  test.each([
    ['a public page', manual(byReader((isIn) => doc('Ovens', { head: HEAD, body: isIn ? body : '' })))],
    ['a private page', behindLogin(manual(doc('Ovens', { head: HEAD, body })))],
  ])('that only the user has on %s is listed and never requested', async (_, routes) => {
    const m = simulate({ ...routes, ...SHEET, '/docs/ovens/7/zapal': moved('/docs/ovens') });
    for (let run = 0; run < 2; run++) await m.run(SIGNED_IN);
    expect(actions(m)).toEqual([]);
    expect(Object.entries(m.reasons())).toEqual([[expect.stringContaining('zapal'), 'unsafe']]);
    expect(JSON.stringify(m.files())).not.toMatch(new RegExp(`${madeUp('z')}|${madeUp('y')}`));
  });

  test('that everyone has and can open is a page', async () => {
    const m = simulate({
      ...manual(doc('Ovens', { head: HEAD, body })),
      ...SHEET,
      '/docs/ovens/7/zapal': doc('Lighting'),
    });
    expect((await m.run(SIGNED_IN)).pages.map(({ title }) => title)).toContain('Lighting');
  });
});

test.each(['nofollow', 'a role'])(
  'a link with %s that everyone has, and that sends a stranger to sign in, is not requested',
  async (kind) => {
    const m = simulate({
      ...manual(doc('Ovens', { body: CONTROLS[kind] })),
      '/docs/ovens/7/zapal': byReader((isIn) => moved(isIn ? '/docs/ovens' : '/login')),
      '/login': layout('<form><input type="password"></form>'),
    });
    await m.run(SIGNED_IN);
    expect(actions(m)).toEqual([]);
  },
);

test.each(['first', 'last'])(
  'a private page behind a button is stored if an ordinary link, met %s, leads there too',
  async (order) => {
    const [plain, button] = ['<a href="glazes">the glazes</a>', '<a class="btn" href="glazes">Glazes</a>'];
    const [home, inner] = order === 'first' ? [plain, button] : [button, plain];
    const m = simulate(
      behindLogin({
        '/docs/': doc('Home', { links: ['ovens'], body: home }),
        '/docs/ovens': doc('Ovens', { body: inner }),
        '/docs/glazes': doc('Glazes'),
      }),
    );
    await m.run(SIGNED_IN);
    expect(m.paths()).toContain('glazes.md');
  },
);

test('the signed links of a table of records are not taken for pages', async () => {
  const rows = [1, 2, 3].map(
    (job) => `<tr><td>Job ${job}<td><a href="/docs/zapal?job=${job}&s=${madeUp(`${job}`)}">Aja nyt</a>`,
  );
  const m = simulate(behindLogin(manual(doc('Ovens', { body: `<table>${rows.join('')}</table>` }))));
  await m.run(SIGNED_IN);
  expect(actions(m)).toEqual([]);
});

test.each(['nav', 'div'])(
  "a private manual's menu in a %s is followed although it is drawn as buttons",
  async (tag) => {
    const menu = `<${tag}><ul><li><a role="button" class="ListItemButton-root" href="ovens">Ovens</a></ul></${tag}>`;
    const m = simulate(behindLogin({ ...manual(doc('Ovens')), '/docs/': doc('Home').replace('<nav></nav>', menu) }));
    await m.run(SIGNED_IN);
    expect(m.paths()).toContain('ovens.md');
  },
);

describe.each([
  ['/docs/migrations/4711/rollback', 'Rollback'],
  ['/docs/rfcs/0213/approve', 'Approve'],
  ['/docs/restore/88213', 'Odtwarzanie'],
])('an ordinary link to %s', (path, label) => {
  const routes = { ...manual(doc('Ovens', { links: [[path, label]] })), [path]: doc('Chapter') };
  const titles = async (m, given) => (await m.run(given)).pages.map(({ title }) => title);

  test('is a page if a stranger sees and can open it', async () => {
    for (const given of [SIGNED_IN, {}]) expect(await titles(simulate(routes), given)).toContain('Chapter');
  });

  test.each([
    ['cannot open it', behindLogin({ [path]: routes[path] })],
    [
      'gets a few lines there, on a site that knows the user',
      {
        [path]: layout('<p>Bitte zuerst anmelden, dann geht es weiter.</p>'),
        '/docs/': byReader((isIn) =>
          doc('Home', { links: ['ovens'], menu: isIn ? [['/me', 'My own account page']] : [] }),
        ),
      },
    ],
    ['does not see it', manual(byReader((isIn) => doc('Ovens', { links: isIn ? [[path, label]] : [] })))],
  ])('is not requested with the login if a stranger %s', async (_, changed) => {
    const m = simulate({ ...routes, ...changed });
    await m.run(SIGNED_IN);
    expect(m.site.requests.filter((request) => request.url === path && isSignedIn(request))).toEqual([]);
  });
});

test('a link that would delete is not tried even as a stranger, since some sites let anyone', async () => {
  const m = simulate(manual(doc('Ovens', { links: [['/docs/ovens/4711/delete', 'Delete']] })));
  for (const given of [SIGNED_IN, {}]) await m.run(given);
  expect(m.site.asked(/delete/)).toEqual([]);
});
