// The real host process, with this test in the extension's place.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { encodeFrame, streamPeer } from '../../../native-host/bridge/stream.ts';
import { chapters, serveManual } from '../../support/manual-site.js';
import { built, filesUnder, scratchHome, watchPages } from '../../support/scratch-host.js';

const ENDS = { own: 'the test', other: 'the host' };
const HELLO = { browser: 'Test', version: '1' };

const scratch = scratchHome();
const linked = join(scratch.project, 'linked');
let crawled, folderId;

function startHost(env = {}) {
  const host = spawn(process.execPath, [built('host')], { env: { ...scratch.env, ...env } });
  const closed = once(host, 'close');
  onTestFinished(() => host.kill() && closed);
  const asked = [];
  const serve = async (method) => void asked.push(method);
  return { host, closed, asked, peer: streamPeer(host.stdout, host.stdin, { ends: ENDS, serve }) };
}

const cached = (name) => gunzipSync(fs.readFileSync(join(scratch.project, 'source/.offprint', `${name}.gz`)));
const storedBlob = (id) => cached(`blobs/${id}`).toString('base64');

function sync(peer, name, { edit = () => {}, blob = storedBlob, id = folderId } = {}) {
  const corpus = structuredClone(crawled);
  edit(corpus);
  return peer.send(
    'syncCorpus',
    { folderId: id, name, corpus, savedSource: null },
    { serve: async (_, hash) => blob(hash) },
  );
}

beforeAll(async () => {
  const site = await serveManual(chapters(3));
  await scratch.offprint('crawl', site.url, '-o', 'source').finally(site.close);
  crawled = JSON.parse(cached('corpus.json'));
  await scratch.offprint('link', 'linked');
  folderId = JSON.parse(fs.readFileSync(join(scratch.config, 'settings.json'), 'utf8')).folders[0].id;
}, 60_000);
afterAll(scratch.remove);

describe('refused, with nothing written', () => {
  const withAsset = (outputPath) => (corpus) =>
    (corpus.pages[0].assets = [{ ...corpus.pages[0], byteLength: 1, outputPath }]);

  test('a path that leaves the folder, and content that is not what it claims', async () => {
    const { peer } = startHost();
    fs.symlinkSync(scratch.home, join(linked, 'elsewhere'));
    const before = filesUnder(scratch.root);
    for (const name of ['..', '../out', '/tmp/out', 'a/b', 'a\\b', '.git', ''])
      await expect(sync(peer, name), name).rejects.toMatchObject({ code: 'protocol' });
    for (const path of ['../out.png', '/out.png', '.git/hooks/a.png', 'AGENTS.md', '_images/run.sh'])
      await expect(sync(peer, 'a', { edit: withAsset(path) }), path).rejects.toThrow(/outputPath/);
    await expect(sync(peer, 'a', { edit: ({ pages }) => (pages[0].linksBlob = '../x') })).rejects.toThrow(/linksBlob/);
    await expect(sync(peer, 'a', { blob: () => btoa('other') })).rejects.toThrow(/does not match its hash/);
    await expect(sync(peer, 'a', { id: scratch.home })).rejects.toMatchObject({ code: 'no-folder' });
    await expect(sync(peer, 'elsewhere')).rejects.toMatchObject({ code: 'unsafe-path' });
    for (const name of ['../page.md', 'CLAUDE.md', 'run.sh', '.profile'])
      await expect(peer.send('savePage', { folderId, name, text: 'x' }), name).rejects.toThrow(/name/);
    await expect(peer.send('constructor', null)).rejects.toThrow(/no method/);
    expect(filesUnder(scratch.root)).toEqual(before);
  });

  test.each([
    ['oversized', Buffer.from([1, 0, 16, 0]), 'protocol', /over the limit/],
    ['not JSON', Buffer.from('\x03\0\0\0{"a'), 'protocol', /not JSON/],
    ['of the wrong shape', encodeFrame({ version: 2, text: 5 }), 'protocol', /malformed/],
    ['of a newer version', encodeFrame({ version: 3 }), 'version', /Update the native host/],
    ['of an older version', encodeFrame({ version: 1 }), 'version', /Update the extension/],
  ])('a frame that is %s', async (_, bytes, code, message) => {
    const { host, peer, closed } = startHost();
    host.stdin.write(bytes);
    const saving = peer.send('savePage', { folderId, name: 'late.md', text: 'x' });
    await expect(saving).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
    expect([(await closed)[0], fs.existsSync(join(linked, 'late.md'))]).toEqual([1, false]);
  });
});

describe('a sync', () => {
  const later = (corpus) => {
    corpus.completedAt = '2999-01-01T00:00:00.000Z';
    for (const page of corpus.pages) page.fetchedAt = corpus.completedAt;
  };
  const changes = (name) => JSON.parse(fs.readFileSync(join(linked, name, '_changes.json'), 'utf8')).counts;

  test('chooses the paths of pages itself, and asks only for what it lacks', async () => {
    const { peer } = startHost();
    await sync(peer, 'own', { edit: ({ pages }) => (pages[1].outputPath = 'AGENTS.md') });
    expect(filesUnder(join(linked, 'own')).filter((path) => path.endsWith('.md'))).toEqual(
      crawled.pages.map((page) => page.outputPath).sort(),
    );
    fs.rmSync(join(linked, 'own/index.md'));
    expect(await sync(peer, 'own', { blob: () => null })).toMatchObject({ written: 1 });
    expect(changes('own').added).toBe(4);
  });

  test('into a fresh clone keeps its dates and a page that failed, and removes one that is gone', async () => {
    const { peer } = startHost();
    await sync(peer, 'clone');
    fs.rmSync(join(linked, 'clone/.offprint'), { recursive: true });
    const touched = watchPages(join(linked, 'clone'));
    function edit(corpus) {
      later(corpus);
      const [failed, gone] = corpus.pages.splice(2);
      const problem = (page, reason) => ({ kind: 'error', reason, url: page.sourceUrl, message: reason });
      corpus.problems = [problem(failed, 'http'), problem(gone, 'not-found')];
    }
    await sync(peer, 'clone', { edit });
    // The contents page changes too: its link to the removed page is no longer local.
    expect(touched()).toEqual(['chapter-3.md', 'index.md']);
    expect(changes('clone')).toEqual({ added: 0, changed: 0, unchanged: 3, removed: 1 });
    await expect(sync(peer, 'clone')).rejects.toMatchObject({ code: 'outdated' });
  });
});

test('a single page never replaces a file, however large it is', async () => {
  const { peer } = startHost();
  const save = async (text) => (await peer.send('savePage', { folderId, name: 'page.md', text })).path;
  const large = 'é'.repeat(16 * 1024 * 1024);
  const paths = [await save('one'), await save(large), await save('one')];
  expect(paths).toEqual(['page.md', 'page-2.md', 'page.md'].map((name) => join(linked, name)));
  expect(fs.readFileSync(paths[1], 'utf8') === large).toBe(true);
});

describe.skipIf(process.platform === 'win32')('the socket', () => {
  function agent({ socket: path }) {
    const socket = connect(path);
    onTestFinished(() => void socket.destroy());
    return { socket, peer: streamPeer(socket, socket, { ends: ENDS }) };
  }

  test('is this user’s alone, wants the token, and passes on only what agents may ask', async () => {
    const { peer, asked } = startHost();
    await peer.send('hello', HELLO);
    const [address] = scratch.hosts();
    expect([address.socket, dirname(address.socket)].map((path) => fs.statSync(path).mode & 0o077)).toEqual([0, 0]);

    const broken = agent(address);
    // In one write, or the host may hang up before the second, and its reason is never read.
    broken.socket.cork();
    broken.socket.write(Buffer.from([255, 255, 255, 255]));
    const greeted = broken.peer.send('hello', address);
    broken.socket.uncork();
    await expect(greeted).rejects.toThrow(/over the limit/);

    const { send } = agent(address).peer;
    await expect(send('hello', { token: 'guess' })).rejects.toThrow(/token is wrong/);
    await expect(send('isShared', [])).rejects.toThrow(/no method/);
    expect(await send('hello', address)).toEqual(HELLO);
    await expect(send('listFolders', null)).rejects.toThrow(/no method/);
    await send('isShared', []);
    expect(asked).toEqual(['isShared']);
  });

  test('works from a long path, and is cleared away after a kill', async () => {
    const config = join(scratch.root, 'long'.repeat(30));
    const { host, peer, closed } = startHost({ OFFPRINT_CONFIG_DIR: config });
    await peer.send('hello', HELLO);
    scratch.env.OFFPRINT_CONFIG_DIR = config;
    onTestFinished(() => void (scratch.env.OFFPRINT_CONFIG_DIR = scratch.config));
    expect((await scratch.offprint('doctor')).stdout).toContain('Test is connected');
    host.kill('SIGKILL');
    await closed;
    expect((await scratch.offprint('doctor')).stdout).toContain('No browser is connected');
    expect(fs.readdirSync(join(config, 'hosts'))).toEqual([]);
  });
});
