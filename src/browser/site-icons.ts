// A corpus's icon, as a data address. It is kept apart from the summary, which is sent at each step of a crawl.
import browser from 'webextension-polyfill';

const keyOf = (id: string) => `icon.v1:${id}`;

export const storeIcon = (id: string, icon: string): Promise<void> => browser.storage.local.set({ [keyOf(id)]: icon });

export const eraseIcon = (id: string): Promise<void> => browser.storage.local.remove(keyOf(id));

export async function readIcon(id: string): Promise<string | undefined> {
  const icon = (await browser.storage.local.get(keyOf(id)))[keyOf(id)];
  return typeof icon === 'string' && icon.startsWith('data:image/') ? icon : undefined;
}
