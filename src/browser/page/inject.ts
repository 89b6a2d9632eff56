import browser from 'webextension-polyfill';
import { messageOf, OffprintError } from '../../engine/base/errors.ts';
import { clock } from '../clock.ts';
import { type Call, type Caller, callerOf, type Handlers, type Reply } from '../messages/calls.ts';
import type { PageFile, PageOptions } from './page-file.ts';
import type { pageTasks } from './page-tasks.ts';
import type { CaptureScope, Script } from './serve.ts';
import type { textTasks } from './text-tasks.ts';

const relay = (script: Script, call: Call) => (globalThis as CaptureScope)[script]?.(call);

function unreadable(cause?: unknown): OffprintError {
  const message =
    'Extensions may not read this page. The browser keeps them out of its own pages, its add-on store and its PDF viewer.';
  return new OffprintError('unreadable', message, { cause });
}

const GRANT_WAITS_MS = [25, 50, 100, 200, 400, 800, 1600, 3200];

/** The tab's address shows only once the browser has granted the tab. */
async function isGrantOnItsWay(tabId: number, refusal: unknown): Promise<boolean> {
  if (!messageOf(refusal).startsWith('Cannot access contents')) return false;
  return /^https?:/.test((await browser.tabs.get(tabId)).url ?? '');
}

/** On a busy machine, Chrome's word to the tab that a click has granted it can arrive after the script. */
async function injectWhenGranted(tabId: number, script: Script): Promise<unknown> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await browser.scripting.executeScript({ target: { tabId }, files: [script] });
    } catch (error) {
      const wait = GRANT_WAITS_MS[attempt];
      if (!wait || !(await isGrantOnItsWay(tabId, error))) throw error;
      await clock.sleep(wait);
    }
  }
}

function inject<Table extends Handlers>(tabId: number, script: Script): Caller<Table> {
  const injected = injectWhenGranted(tabId, script);
  // Each call reports it.
  injected.catch(() => undefined);
  return callerOf(async (call) => {
    try {
      await injected;
      const [frame] = await browser.scripting.executeScript({
        target: { tabId },
        func: relay,
        args: [script, call],
        injectImmediately: true,
      });
      if (frame?.result) return frame.result as Reply;
    } catch (error) {
      throw unreadable(error);
    }
    throw unreadable();
  });
}

/** Reads a tab that the user has granted by a click or a shortcut. */
export function inTab(tabId: number) {
  const run = inject<typeof pageTasks>(tabId, '/capture.js');
  return {
    run,
    readPage: async (options: PageOptions): Promise<PageFile> =>
      (await run('readHtml', options)) ?? inject<typeof textTasks>(tabId, '/capture-text.js')('readPage', options),
  };
}
