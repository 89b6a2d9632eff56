import { expect, test } from 'vitest';
import { readUrl } from '../../native-host/operations/page.ts';
import { guardPassing, watchedServer } from '../support/guarded-sites.js';
import { htmlPage } from '../support/manual-site.js';

const reachingFor = (host) =>
  htmlPage(
    'Live',
    `<p>Loading.</p><img alt="" src="http://${host}/image"><iframe src="http://${host}/frame"></iframe>
    <script src="http://${host}/script"></script>
    <script>
      const worker = new Worker(URL.createObjectURL(new Blob(["fetch('http://${host}/worker').catch(() => 0).then(() => postMessage(0))"])));
      navigator.sendBeacon('http://${host}/beacon');
      Promise.allSettled([
        fetch('http://${host}/fetch'),
        fetch('/bounce'),
        new Promise((done) => (worker.onmessage = done)),
        new Promise((done) => (new WebSocket('ws://${host}/socket').onclose = done)),
      ]).then(async () => (document.querySelector('p').textContent = await (await fetch('/text')).text()));
      const busy = setInterval(() => document.querySelector('p').textContent.startsWith('Loading') ? fetch('/wait') : clearInterval(busy), 50);
    </script>`,
  );

async function sitesWith(hostOf) {
  const inner = await watchedServer();
  const site = await watchedServer({
    '/': reachingFor(hostOf(inner)),
    '/text': 'Every request has ended.',
    '/bounce': { status: 302, headers: { location: `http://${hostOf(inner)}/bounced` } },
    '/leave': htmlPage('Leaving', `<script>location = 'http://${hostOf(inner)}/'</script>`),
  });
  const render = (path, guard) =>
    readUrl(`http://docs.test:${site.port}${path}`, { guard, render: 'force', timeout: 120 });
  return { site, inner, render };
}

test.each([
  ['address', (inner) => inner.host],
  ['name', (inner) => `inner.test:${inner.port}`],
])('a rendered page reaches its own site, and nothing refused by %s', async (_, hostOf) => {
  const { site, inner, render } = await sitesWith(hostOf);
  const guard = guardPassing(site);
  expect((await render('/', guard)).page.markdown).toContain('Every request has ended.');
  expect([...guard.refused]).toEqual([hostOf(inner)]);
  await expect(render('/leave', guard)).rejects.toThrow('is a private address');
  expect(inner.seen.connections).toBe(0);
});

test('the same page does reach a host that the user allows', async () => {
  const { site, inner, render } = await sitesWith(({ host }) => host);
  await render('/', guardPassing(site, { allowHosts: [inner.host] }));
  const paths = ['frame', 'script', 'worker', 'beacon', 'fetch', 'bounced', 'socket'];
  expect(inner.seen.requests).toEqual(expect.arrayContaining(paths.map((path) => `${inner.host}/${path}`)));
});
