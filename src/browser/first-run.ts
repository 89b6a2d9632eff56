import browser, { type Runtime } from 'webextension-polyfill';
import { listCorpora } from './runner/library.ts';

const JUST_NOW_MS = 3000;

/** Whether the user has switched tabs since about when the extension started. Firefox does not tell. */
async function hasMovedOn(): Promise<boolean> {
  if (import.meta.env.FIREFOX) return false;
  const [tab] = await browser.tabs.query({ active: true, lastFocusedWindow: true });
  return (tab?.lastAccessed ?? 0) > performance.timeOrigin - JUST_NOW_MS;
}

/** An empty library explains how to begin. */
export async function welcome({ reason }: Runtime.OnInstalledDetailsType): Promise<void> {
  if (reason !== 'install' || (await listCorpora()).length) return;
  await browser.tabs.create({ url: '/library.html', active: !(await hasMovedOn()) });
}
