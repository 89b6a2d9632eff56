import browser from 'webextension-polyfill';
import { parseWebUrl } from '../../engine/url/web-url.ts';
import type { CrawlOptions } from '../crawl-request.ts';
import { containerOf, inTab } from '../page/inject.ts';
import { optionsForSite } from '../preferences.ts';
import { ask } from './background.ts';

export interface ActiveTab extends ReturnType<typeof inTab> {
  /** Only an http or https address, which can be crawled. */
  url?: string;
  title?: string;
  cookieStoreId?: string;
  /** Remembered for the site. */
  options: CrawlOptions;
}

/** The tab under the popup. */
export async function activeTab(): Promise<ActiveTab> {
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  const reader = inTab(tab ?? {}, (...args) => ask('readFileTab', ...args));
  const url = parseWebUrl(tab?.url ?? '')?.href;
  const options = url ? await optionsForSite(url) : {};
  return {
    url,
    title: tab?.title,
    cookieStoreId: containerOf(tab),
    options,
    ...reader,
  };
}

export const ownContainer = async (): Promise<string | undefined> => containerOf(await browser.tabs.getCurrent());

/** For the popup, which it closes. */
export const openLibrary = (hash = ''): Promise<void> =>
  browser.tabs.create({ url: `/library.html${hash}` }).then(() => window.close());

export const saveShortcut = async (): Promise<string | undefined> =>
  (await browser.commands.getAll()).find(({ name }) => name === 'save-page')?.shortcut;
