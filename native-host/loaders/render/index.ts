import pLimit from 'p-limit';
import type { Browser } from 'puppeteer-core';
import { FetchError } from '../../../src/engine/base/errors.ts';
import { attempt, RENDERED_AT_ONCE } from '../../../src/engine/capture/loading.ts';
import { KnownMenus, MENU_TIMEOUT_MS } from '../../../src/engine/capture/menus/known-menus.ts';
import type { Loaded, Loader, LoadRequest } from '../../../src/engine/load/loader.ts';
import { clock } from '../../clock.ts';
import type { AddressGuard } from '../guard/address-guard.ts';
import { type Gate, openGate } from '../guard/browser-gate.ts';
import { explainingRefusals } from '../guard/explain-refusals.ts';
import { launch } from './launch.ts';
import { openMenus, visit } from './visit.ts';

/** Runs pages in an installed browser, headless and with an empty profile. It starts at the first load. */
export function renderLoader({ userAgent, guard }: { userAgent?: string; guard?: AddressGuard } = {}): Loader & {
  close(): Promise<void>;
} {
  const inTurn = pLimit(RENDERED_AT_ONCE);
  const menus = new KnownMenus();
  let started: Promise<Browser> | undefined;
  let gate: Gate | undefined;

  async function start(): Promise<Browser> {
    if (guard) gate ??= await openGate(guard);
    const browser = await launch(userAgent, gate?.switches);
    // After a crash, the next load starts another.
    return browser.once('disconnected', () => void (started = undefined));
  }

  async function load(request: LoadRequest, signal: AbortSignal): Promise<Loaded> {
    signal.throwIfAborted();
    const browser = await (started ??= start());
    const page = await browser.newPage().catch((cause) => {
      throw new FetchError('network', 'The browser stopped unexpectedly', { cause });
    });
    try {
      const { menuKeys = [], ...loaded } = await attempt({ clock, timeoutMs: request.timeoutMs, signal }, (limits) =>
        visit(page, request, limits),
      );
      return await menus.addTo(loaded, request.opensMenus ? menuKeys : [], (keys) =>
        attempt({ clock, timeoutMs: MENU_TIMEOUT_MS, signal }, (limits) => openMenus(page, keys, limits)),
      );
    } finally {
      await page.close().catch(() => undefined);
    }
  }

  return {
    load: (request, signal) => inTurn(load, guard ? explainingRefusals(request, guard) : request, signal),
    async close() {
      const browser = await started?.catch(() => undefined);
      await browser?.close();
      gate?.close();
    },
  };
}
