// The background of a test extension: runs the real loaders on the orders of the test, which it polls for.
import browser from 'webextension-polyfill';
import { openLoaders } from '../../../src/browser/loaders/index.ts';
import { toBase64 } from '../../../src/browser/loaders/tab/base64.ts';
import { packError } from '../../../src/engine/base/errors.ts';

let opened;
const loads = new Map();

const orders = {
  async load({ kind, request, key }) {
    opened ??= openLoaders({});
    loads.set(key, new AbortController());
    const { bytes, ...reply } = await opened.loaders[kind].load(request, loads.get(key).signal);
    return { ...reply, base64: toBase64(bytes) };
  },
  abort: ({ key }) => loads.get(key).abort(new Error('stopped')),
  async reopen(context) {
    await opened?.close();
    opened = openLoaders(context);
  },
  tabs: () => browser.tabs.query({}),
  openTab: (properties) => browser.tabs.create(properties),
  closeTab: ({ id }) => browser.tabs.remove(id),
};

async function serve(control) {
  for (;;) {
    // Any call of an extension API keeps the background from being stopped.
    await browser.runtime.getPlatformInfo();
    const { id, name, input } = await (await fetch(`${control}/order`, { cache: 'no-store' })).json();
    if (!name) continue;
    Promise.resolve(orders[name](input))
      .then(
        (output) => ({ output }),
        (error) => ({ error: packError(error) }),
      )
      .then((answer) => fetch(`${control}/answer`, { method: 'POST', body: JSON.stringify({ id, ...answer }) }));
  }
}

serve(globalThis.CONTROL_ORIGIN);
