// A manual that shows a signed-in reader their own key and their own buttons. /enter signs in.
import { byReader, isSignedIn, LOGIN, madeUp } from './login.js';
import { doc, moved, reply, serveSite, text } from './site.js';

export const [OWN_KEY, SAMPLE_KEY] = [madeUp('own'), madeUp('sample')];

const keysText = (isIn) =>
  `Deinen Wert ${isIn ? OWN_KEY : 'NACH-ANMELDUNG'} gibst du weiter, und alle probieren ${SAMPLE_KEY} aus.`;
const BUTTON =
  '<style>.go { padding: 4px; background: teal }</style><p><a class="go" href="/docs/ofen/7/starten">Starten</a></p>';
const APP = `<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>`;
const SCRIPT = `fetch('/api/text').then((r) => r.text()).then((words) => {
  root.innerHTML = '<main><h1>Scripted</h1><p>' + words + '</p></main>';
});`;

/** With `isPrivate`, one more page needs the login. */
export async function personalSite({ isPrivate = false } = {}) {
  const site = await serveSite({
    '/enter': reply(doc('Welcome'), 200, { 'set-cookie': `${LOGIN.cookie}; Path=/; HttpOnly` }),
    '/docs/': doc('Home', { links: ['keys', 'app', ...(isPrivate ? ['staff'] : [])] }),
    '/docs/keys': byReader((isIn) => doc('Keys', { body: `<p id="mine">${keysText(isIn)}</p>${isIn ? BUTTON : ''}` })),
    '/docs/app': APP,
    '/app.js': text(SCRIPT, 'text/javascript'),
    '/api/text': byReader((isIn) => text(keysText(isIn))),
    '/docs/staff': byReader((isIn) => (isIn ? doc('Staff') : reply('', 403))),
    '/docs/ofen/7/starten': moved('/docs/keys'),
  });
  return Object.assign(site, {
    url: `${site.origin}/docs/`,
    signIn: async (browser) => (await browser.open(`${site.origin}/enter`)).close(),
    actions: () => site.asked(/starten/).filter(isSignedIn),
  });
}

export const MASKED_TEXT = keysText(true).replace(OWN_KEY, 'REDACTED');
