// The links that the user's own tab showed when they began a crawl. Those that were the only way to a page are kept for
// later updates. The others go when the crawl ends, or they would keep alive every page that the site stops linking to.
// They are stored apart from the summary, which is sent at each step of a crawl.
import browser from 'webextension-polyfill';
import type { PageLink } from '../engine/model/converted-page.ts';

const offeredKey = (id: string) => `startLinks.v1:${id}`;
const keptKey = (id: string) => `keptStartLinks.v1:${id}`;

const read = async (key: string) => ((await browser.storage.local.get(key))[key] as PageLink[] | undefined) ?? [];
const distinct = (links: PageLink[]) => [...new Map(links.map((link) => [link.url, link])).values()];

async function add(key: string, links: PageLink[] = []): Promise<void> {
  if (links.length) await browser.storage.local.set({ [key]: distinct([...(await read(key)), ...links]) });
}

export const readStartLinks = async (id: string): Promise<PageLink[]> =>
  distinct([...(await read(keptKey(id))), ...(await read(offeredKey(id)))]);

export const offerStartLinks = (id: string, links?: PageLink[]): Promise<void> => add(offeredKey(id), links);
export const keepStartLinks = (id: string, links: PageLink[]): Promise<void> => add(keptKey(id), links);
export const dropUnneededStartLinks = (id: string): Promise<void> => browser.storage.local.remove(offeredKey(id));
export const eraseStartLinks = (id: string): Promise<void> =>
  browser.storage.local.remove([offeredKey(id), keptKey(id)]);
