// Asks the user, on a page of the extension, whether a prefix may be shared.
import browser from 'webextension-polyfill';
import { UsageError } from '../../engine/base/errors.ts';
import { prefixChoices } from '../../engine/url/shared-prefix.ts';
import { bridgeError } from '../../protocol/errors.ts';
import { logged } from './log.ts';
import { addShare, isShared } from './shares.ts';

export interface ShareRequest {
  client: string;
  url: string;
}

const WAIT_MS = 120_000;
const MOST_PAGES_OPEN = 3;

const waiting = new Map<string, ShareRequest & { answer(prefix: string | undefined): void }>();

const refused = (why: string, url: string) => bridgeError('not-shared', `${url} is not shared: ${why}.`);

async function ask(request: ShareRequest, signal: AbortSignal): Promise<string | undefined> {
  const { url } = request;
  if (!prefixChoices(url).length) throw refused('no prefix can hold such an address', url);
  if (waiting.size >= MOST_PAGES_OPEN) throw refused('other requests are still waiting in the browser', url);
  signal.throwIfAborted();
  const id = crypto.randomUUID();
  let resolve!: (prefix: string | undefined) => void;
  let reject!: (reason: unknown) => void;
  const promise = new Promise<string | undefined>((...settlers) => ([resolve, reject] = settlers));
  waiting.set(id, { ...request, answer: resolve });
  const timer = setTimeout(() => reject(refused('nobody answered in the browser within 2 minutes', url)), WAIT_MS);
  const withdraw = () => reject(signal.reason);
  const opening = browser.tabs.create({ url: browser.runtime.getURL(`/approve.html#${id}`) });
  const onRemoved = async (tabId: number) => tabId === (await opening).id && resolve(undefined);
  signal.addEventListener('abort', withdraw);
  browser.tabs.onRemoved.addListener(onRemoved);
  opening.then(({ windowId }) => browser.windows.update(windowId!, { focused: true })).catch(reject);
  try {
    return await promise;
  } finally {
    waiting.delete(id);
    clearTimeout(timer);
    signal.removeEventListener('abort', withdraw);
    browser.tabs.onRemoved.removeListener(onRemoved);
    opening.then((tab) => browser.tabs.remove(tab.id!)).catch(() => 'The user has closed it.');
  }
}

/** Resolves once each of `urls` is shared. No answer is a refusal. */
export async function askToShare(client: string, urls: string[], signal: AbortSignal): Promise<void> {
  for (const url of urls) {
    if (await isShared([url])) continue;
    const obtain = async () => {
      const prefix = await ask({ client, url }, signal);
      if (!prefix) throw refused('the user declined', url);
      return prefix;
    };
    await logged({ client, verb: 'share', url }, obtain, (prefix) => `You shared ${prefix}`);
  }
}

export function shareRequest(id: string): ShareRequest {
  const request = waiting.get(id);
  if (!request) throw new UsageError('This request has ended, and nothing was shared. You can close this page.');
  return { client: request.client, url: request.url };
}

export async function approveShare(id: string, prefix: string): Promise<void> {
  if (!prefixChoices(shareRequest(id).url).includes(prefix)) throw new UsageError(`${prefix} was not asked for.`);
  await addShare(prefix);
  for (const request of [...waiting.values()]) if (await isShared([request.url])) request.answer(prefix);
}

export const declineShare = (id: string): void => waiting.get(id)?.answer(undefined);
