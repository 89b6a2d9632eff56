import browser from 'webextension-polyfill';
import { FetchError, unpackError } from '../../../engine/base/errors.ts';
import { clock } from '../../clock.ts';
import { type Answer, type Jobs, PORT_NAME, TICK } from './protocol.ts';

const TICK_MS = 20;
const POLL_MS = 25;
const ANSWER_MS = 2000;
/** Single sign-on often sends a tab straight back, so a tab that is out of reach gets this long to return. */
const RETURN_MS = 3000;

export const tabClosed = () => new FetchError('network', 'The tab that was loading the page was closed');

/** Runs a job in the tab's document. Resolves to undefined if the document goes away first. */
export function runJob<Name extends keyof Jobs>(
  tabId: number,
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  signal: AbortSignal,
): Promise<ReturnType<Jobs[Name]> | undefined> {
  signal.throwIfAborted();
  const port = browser.tabs.connect(tabId, { name: PORT_NAME, frameId: 0 });
  const isInPage = name === 'render' || name === 'openMenus';
  const ticker = isInPage ? setInterval(() => port.postMessage(TICK), TICK_MS) : undefined;
  const over = new AbortController();
  return new Promise<ReturnType<Jobs[Name]> | undefined>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason), { signal: over.signal });
    port.onDisconnect.addListener(() => {
      // Chrome logs an error that nobody has read.
      void browser.runtime.lastError;
      resolve(undefined);
    });
    port.onMessage.addListener((message) => {
      const answer = message as Answer;
      if ('error' in answer) reject(unpackError(answer.error));
      else resolve(answer.output as ReturnType<Jobs[Name]>);
    });
    port.postMessage({ name, input });
  }).finally(() => {
    over.abort();
    clearInterval(ticker);
    port.disconnect();
  });
}

/** Why a tab cannot be used: it is on a site that Offprint may not read, or shows the browser's error page. */
export type Unreachable = 'elsewhere' | 'error-page';

const inject = (tabId: number) =>
  browser.scripting.executeScript({ target: { tabId }, files: ['/site-tab.js'], injectImmediately: true }).then(
    (frames) => frames.length > 0,
    () => false,
  );

export const answers = (tabId: number): Promise<boolean> =>
  Promise.race([inject(tabId).then(() => true), clock.sleep(ANSWER_MS).then(() => false)]);

/** Waits until the tab shows a document that takes jobs, and returns its address. */
export async function attach(tabId: number, signal: AbortSignal): Promise<URL | Unreachable> {
  for (let loadingAt = clock.now(); ; await clock.sleep(POLL_MS, signal)) {
    const { url = '', status } = await browser.tabs.get(tabId).catch(() => Promise.reject(tabClosed()));
    // The browser withholds the address of a site that the extension has no permission for.
    const isReadable = url.startsWith('http');
    if (isReadable && (await inject(tabId))) return new URL(url);
    if (status !== 'complete' || url === 'about:blank') loadingAt = clock.now();
    if (clock.now() - loadingAt > (isReadable ? 10 * POLL_MS : RETURN_MS))
      return isReadable ? 'error-page' : 'elsewhere';
  }
}

export const unreachableError = (why: Unreachable, url: string): FetchError =>
  why === 'elsewhere'
    ? new FetchError('hidden-redirect', 'Redirects to another site, which Offprint has no permission to read')
    : new FetchError('network', `Could not open ${new URL(url).host} in a tab`);
