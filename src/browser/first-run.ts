import browser, { type Runtime } from 'webextension-polyfill';
import { listCorpora } from './runner/library.ts';

/** An empty library explains how to begin. */
export async function welcome({ reason }: Runtime.OnInstalledDetailsType): Promise<void> {
  if (reason === 'install' && !(await listCorpora()).length) await browser.tabs.create({ url: '/library.html' });
}
