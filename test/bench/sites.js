// The benchmark's sites, on loopback.
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';

export const PYTHON_DOCS = process.env.PYTHON_DOCS ?? '/usr/share/doc/python3.11/html';
const TYPES = {
  html: 'text/html; charset=utf-8',
  css: 'text/css',
  js: 'text/javascript',
  svg: 'image/svg+xml',
  png: 'image/png',
};

export async function serve(handler) {
  // A slow converter leaves its connections idle for longer than Node's default allows.
  const server = createServer({ keepAliveTimeout: 600_000 }, handler);
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  server.on('connection', (socket) => socket.unref());
  return `http://127.0.0.1:${server.address().port}`;
}

export function manualFiles() {
  const folder = join(PYTHON_DOCS, 'library');
  if (!fs.existsSync(folder))
    throw new Error(
      `${folder} is missing. Install Debian's python3.11-doc, or set PYTHON_DOCS to a copy of its html folder.`,
    );
  return fs
    .readdirSync(folder)
    .filter((name) => name.endsWith('.html'))
    .map((name) => join(folder, name));
}

/** Python's manual with ETags, each response after `latencyMs`. Returns the address of the library reference. */
export async function servePythonDocs(latencyMs = 0, onRequest) {
  const files = new Map(manualFiles().map((file) => [file, fs.readFileSync(file)]));
  const origin = await serve((request, response) => {
    onRequest?.(request);
    const file = join(PYTHON_DOCS, new URL(request.url, 'http://host').pathname.replace(/\/$/, '/index.html'));
    const bytes = files.get(file) ?? (fs.existsSync(file) ? fs.readFileSync(file) : undefined);
    const etag = `"${bytes?.length}"`;
    const status = !bytes ? 404 : request.headers['if-none-match'] === etag ? 304 : 200;
    const headers = { 'content-type': TYPES[file.split('.').at(-1)] ?? 'text/plain', etag };
    setTimeout(() => response.writeHead(status, headers).end({ 200: bytes, 404: 'Not found' }[status]), latencyMs);
  });
  return `${origin}/library/`;
}

/** Made-up words that are the same for the same seed, and compress about as well as prose. */
export function wordsFrom(seed) {
  let state = seed + 1;
  const next = (below) => ((state = (Math.imul(state, 1103515245) + 12345) >>> 0) % 65521) % below;
  const word = () =>
    (next(60) * next(60) + 400).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]) +
    ['', 'ing', 'er', 'ation'][next(4)];
  return (count) => Array.from({ length: count }, word).join(' ');
}

export function generatedPage(index, count, bytes) {
  const words = wordsFrom(index);
  const link = (to) => `<a href="/docs/part${Math.floor(to / 100)}/page${to}">${words(2)}</a>`;
  const children = Array.from({ length: 10 }, (_, n) => index * 10 + n + 1).filter((child) => child < count);
  const menu = [...Array.from({ length: 30 }, (_, n) => n + 1), ...children].map(link).join('');
  let main = `<h1>Topic ${words(3)}</h1>`;
  while (main.length + menu.length < bytes) {
    main += `<h2>${words(3)}</h2><p>${words(90)} <code>${words(1)}</code> ${link(1 + ((index * 7) % (count - 1)))}.</p>
      <ul><li>${words(12)}</li><li>${words(12)}</li></ul><pre><code>${words(6)}\n${words(6)}</code></pre>`;
  }
  return `<!doctype html><meta charset="utf-8"><title>Manual</title><nav>${menu}</nav><main>${main}</main>`;
}

/** A manual of `count` pages of about `bytes` each. Returns its address. */
export async function serveGenerated(count, bytes = 20_000) {
  const pages = Array.from({ length: count }, (_, index) => Buffer.from(generatedPage(index, count, bytes)));
  const origin = await serve(({ url }, response) => {
    const page = pages[url === '/docs/' ? 0 : /\/page(\d+)$/.exec(url)?.[1]];
    response.writeHead(page ? 200 : 404, { 'content-type': TYPES.html }).end(page ?? 'Not found');
  });
  return `${origin}/docs/`;
}
