// The links that the user's own tab showed when they began a crawl. They may be the only way to some pages, so later
// updates get them too. They are kept apart from the summary, which is sent at each step of a crawl.
import browser from 'webextension-polyfill';
import type { PageLink } from '../engine/model/converted-page.ts';

const keyOf = (id: string) => `startLinks.v1:${id}`;

export const readStartLinks = async (id: string): Promise<PageLink[]> =>
  ((await browser.storage.local.get(keyOf(id)))[keyOf(id)] as PageLink[] | undefined) ?? [];

export async function addStartLinks(id: string, links: PageLink[] = []): Promise<void> {
  if (!links.length) return;
  const byUrl = new Map([...(await readStartLinks(id)), ...links].map((link) => [link.url, link]));
  await browser.storage.local.set({ [keyOf(id)]: [...byUrl.values()] });
}

export const eraseStartLinks = (id: string): Promise<void> => browser.storage.local.remove(keyOf(id));
