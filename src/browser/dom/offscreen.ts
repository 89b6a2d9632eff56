import type { Caller } from '../messages/calls.ts';
import { channelCaller } from '../messages/channel.ts';
import type { domTasks } from './tasks.ts';

export const OFFSCREEN_CHANNEL = 'offscreen';

/** Less than the 30 seconds after which an idle worker is stopped, with its timers. */
const CLOSE_AFTER_MS = 20_000;

declare const chrome: {
  runtime: { getContexts(filter: { contextTypes: string[] }): Promise<unknown[]> };
  offscreen: {
    createDocument(parameters: { url: string; reasons: string[]; justification: string }): Promise<void>;
    closeDocument(): Promise<void>;
  };
};

async function openDocument(): Promise<void> {
  if ((await chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] })).length) return;
  await chrome.offscreen.createDocument({
    url: 'offscreen.html',
    reasons: ['WORKERS', 'BLOBS'],
    justification: 'Converts pages to Markdown and saves the files.',
  });
}

/** Runs tasks in Chrome's offscreen document, which is open only while there are some. */
export function offscreenCaller(): Caller<typeof domTasks> {
  const call = channelCaller<typeof domTasks>(OFFSCREEN_CHANNEL);
  let opened: Promise<void> | undefined;
  let closed: Promise<unknown> = Promise.resolve();
  let busy = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function close() {
    opened = undefined;
    closed = chrome.offscreen.closeDocument().catch(() => 'it never opened');
  }

  return async (name, ...args) => {
    busy++;
    clearTimeout(timer);
    try {
      await (opened ??= closed.then(openDocument));
      return (await call(name, ...args)) as never;
    } finally {
      if (--busy === 0) timer = setTimeout(close, CLOSE_AFTER_MS);
    }
  };
}
