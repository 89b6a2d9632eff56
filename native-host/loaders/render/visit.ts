import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Page } from 'puppeteer-core';
import { FetchError, messageOf, OffprintError, unpackError } from '../../../src/engine/base/errors.ts';
import { type Attempt, loadedFrom, SCRIPT_REDIRECTS, scriptRedirectLoop } from '../../../src/engine/capture/loading.ts';
import type { MenuFindings } from '../../../src/engine/capture/menus/open-menus.ts';
import type { Loaded, LoadRequest } from '../../../src/engine/load/loader.ts';
import { exposeDeclaredShadows } from './declared-shadows.ts';
import { watchTraffic } from './traffic.ts';

const NAVIGATED = /context was destroyed|navigated or closed|find context/i;

let inPageCode: string | undefined;

async function capture(page: Page, { timeForPage }: Attempt) {
  for (let redirects = 0; redirects <= SCRIPT_REDIRECTS; redirects++) {
    const outcome = await page
      .evaluate((timeoutMs) => globalThis.offprintInPage?.render(timeoutMs), timeForPage())
      .catch((error) => (NAVIGATED.test(messageOf(error)) ? null : Promise.reject(error)));
    if (outcome === null) continue;
    if (!outcome || !page.url().startsWith('http'))
      throw new Error("the page's scripts led to an address that does not load");
    if ('error' in outcome) throw unpackError(outcome.error);
    return outcome.snapshot;
  }
  throw scriptRedirectLoop();
}

function explain(error: unknown, url: string): OffprintError {
  if (error instanceof OffprintError) return error;
  const reason = /ERR_\w+/.exec(messageOf(error))?.[0] ?? messageOf(error);
  if (reason === 'ERR_TOO_MANY_REDIRECTS') return new FetchError('redirect-loop', 'Redirects in a loop');
  return new FetchError('network', `Could not load the page from ${new URL(url).host} (${reason})`, { cause: error });
}

/** Presses those controls in the menus of the page that `visit` has loaded. */
export const openMenus = (page: Page, keys: string[], { timeForPage }: Attempt): Promise<MenuFindings> =>
  page
    .evaluate((keys, timeoutMs) => globalThis.offprintInPage!.openMenus(keys, timeoutMs), keys, timeForPage())
    .catch((error) => Promise.reject(explain(error, page.url())));

/** Loads one address in a new tab. `menuKeys` names the controls in its menus. */
export async function visit(
  page: Page,
  request: LoadRequest,
  attempt: Attempt,
): Promise<Loaded & { menuKeys?: string[] }> {
  inPageCode ??= readFileSync(createRequire(import.meta.url).resolve('#in-page'), 'utf8');
  try {
    page.on('dialog', (dialog) => void dialog.dismiss().catch(() => undefined));
    const crashed = new Promise<never>((_, reject) => page.once('error', reject));
    crashed.catch(() => undefined);
    const session = await page.createCDPSession();
    const traffic = await watchTraffic(session, request, attempt.signal);
    await page.evaluateOnNewDocument(inPageCode);
    const run = async () => {
      const response = await page.goto(request.url, { waitUntil: 'domcontentloaded', timeout: 0 });
      await exposeDeclaredShadows(session, (await response?.text().catch(() => '')) ?? '');
      const snapshot = await capture(page, attempt);
      return { ...loadedFrom(snapshot, traffic.latest()!, request), menuKeys: snapshot.menuKeys };
    };
    return await Promise.race([traffic.ended, crashed, run()]);
  } catch (error) {
    throw explain(error, request.url);
  }
}
