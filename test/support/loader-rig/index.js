// Lets a test call the extension's loaders in a real browser, with the built content scripts.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { unpackError } from '../../../src/engine/base/errors.ts';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

async function controlServer() {
  const queue = [];
  const waiting = new Map();
  let poll;
  const deliver = (order) => {
    poll?.end(JSON.stringify(order));
    poll = undefined;
  };
  const flush = () => poll && queue.length && deliver(queue.shift());
  const heartbeat = setInterval(() => deliver({}), 5000);
  const server = createServer(async (request, response) => {
    if (request.url === '/order') return (poll = response) && flush();
    const answer = await json(request);
    waiting.get(answer.id)(answer);
    response.end();
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    async order(name, input = {}) {
      const id = waiting.size;
      const answered = new Promise((resolve) => waiting.set(id, resolve));
      queue.push({ id, name, input });
      flush();
      const { output, error } = await answered;
      if (error) throw unpackError(error);
      return output;
    },
    close() {
      clearInterval(heartbeat);
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Installs the rig in a Puppeteer browser. It may read 127.0.0.1, and not localhost. */
export async function installLoaderRig(browser, name) {
  const control = await controlServer();
  const folder = mkdtempSync(join(tmpdir(), 'offprint-rig-'));
  for (const file of ['site-tab.js', 'hidden-tab-shim.js']) {
    cpSync(path(`../../../.output/${name}-mv3/${file}`), join(folder, file));
  }
  const define = { 'globalThis.CONTROL_ORIGIN': JSON.stringify(control.origin) };
  await build({ entryPoints: [path('background.js')], outdir: folder, bundle: true, define });
  const manifest = {
    manifest_version: 3,
    name: 'Loader rig',
    version: '1',
    permissions: ['scripting', 'storage', ...(name === 'firefox' ? ['cookies'] : [])],
    host_permissions: ['http://127.0.0.1/*'],
    background: name === 'firefox' ? { scripts: ['background.js'] } : { service_worker: 'background.js' },
  };
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(manifest));
  await browser.installExtension(folder);

  return {
    order: control.order,
    loader: (kind) => ({
      async load(request, signal) {
        const key = crypto.randomUUID();
        signal.addEventListener('abort', () => control.order('abort', { key }));
        const { base64, ...reply } = await control.order('load', { kind, request, key });
        return { ...reply, bytes: new Uint8Array(Buffer.from(base64, 'base64')) };
      },
    }),
    close() {
      control.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
