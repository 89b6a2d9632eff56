// Every tab that Offprint opens is written down first thing, so that it can be closed after a crash.
import browser from 'webextension-polyfill';
import { FetchError, messageOf } from '../../../engine/base/errors.ts';
import { OWN_TAB_KEY } from '../../../engine/capture/signals.ts';
import { clock } from '../../clock.ts';
import { sitePattern } from '../../site-permission.ts';

/** In session storage, which outlives the background but not the browser, just as tab ids do. */
const IDS = 'ownTabs.v1';
/** In local storage: the sites that had such tabs, for a browser that restores them under new ids. */
const SITES = 'ownTabSites.v1';
const CLOSING_MS = 2000;
const SHIM_ID = 'offprint-shim:';

const open = new Map<number, string>();
let tidied: Promise<void> | undefined;

async function record(): Promise<void> {
  await browser.storage.session.set({ [IDS]: [...open.keys()] });
  await browser.storage.local.set({ [SITES]: [...new Set(open.values())] });
}

/** The browser confirms late, or never, when the page hangs. */
const remove = (id: number) => Promise.race([browser.tabs.remove(id).catch(() => undefined), clock.sleep(CLOSING_MS)]);

export async function openOwnTab(url: string, cookieStoreId: string | undefined): Promise<number> {
  await closeStrayTabs();
  const tab = await browser.tabs
    .create({ url, active: false, ...(cookieStoreId && { cookieStoreId }) })
    .catch((cause) => {
      throw new FetchError('browser', `The browser would not open a tab (${messageOf(cause)})`, { cause });
    });
  const id = tab.id!;
  open.set(id, sitePattern(url));
  await record();
  await browser.tabs.update(id, { muted: true, autoDiscardable: false }).catch(() => undefined);
  return id;
}

/** False if the user has closed the tab. */
export const steerOwnTab = (id: number, url: string): Promise<boolean> =>
  browser.tabs.update(id, { url }).then(
    () => true,
    () => false,
  );

export async function closeOwnTab(id: number): Promise<void> {
  await remove(id);
  if (open.delete(id)) await record();
}

async function closeIfMarked(tabId: number): Promise<void> {
  const frames = await browser.scripting
    .executeScript({ target: { tabId }, func: (key: string) => sessionStorage.getItem(key), args: [OWN_TAB_KEY] })
    .catch(() => []);
  if (frames[0]?.result) await remove(tabId);
}

async function tidy(): Promise<void> {
  const { [IDS]: ids } = (await browser.storage.session.get(IDS)) as { [IDS]?: number[] };
  const { [SITES]: sites = [] } = (await browser.storage.local.get(SITES)) as { [SITES]?: string[] };
  if (!sites.length) return;
  if (ids) await Promise.all(ids.map(remove));
  // Not awaited: a restored tab answers only once the browser has loaded it.
  else for (const { id } of await browser.tabs.query({ url: sites })) void closeIfMarked(id!);
  const scripts = await browser.scripting.getRegisteredContentScripts();
  const shims = scripts.map(({ id }) => id).filter((id) => id.startsWith(SHIM_ID));
  if (shims.length) await browser.scripting.unregisterContentScripts({ ids: shims });
  await record();
}

/** Closes the tabs that an earlier run of the background left open. */
export const closeStrayTabs = (): Promise<void> => (tidied ??= tidy());

/**
 * Has the shim run at the start of each of the site's pages; a script cannot be registered for single tabs, so it
 * looks for the tab's mark and does nothing in any other. Returns a function that ends this.
 */
export async function registerShim(url: string): Promise<() => Promise<void>> {
  await closeStrayTabs();
  const id = SHIM_ID + crypto.randomUUID();
  const where = { matches: [sitePattern(url)], allFrames: true, persistAcrossSessions: false };
  await browser.scripting.registerContentScripts([
    { id, js: ['/hidden-tab-shim.js'], runAt: 'document_start', world: 'MAIN', ...where },
  ]);
  return () => browser.scripting.unregisterContentScripts({ ids: [id] }).catch(() => undefined);
}
