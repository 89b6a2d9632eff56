import { answer, type Call, type Handlers, type Reply } from '../messages/calls.ts';

export type Script = '/capture.js' | '/capture-text.js';

/** The global scope of the injected scripts. The page's own scripts cannot see it. */
export type CaptureScope = { [Name in Script]?: (call: Call) => Promise<Reply> };

export function serveInTab(script: Script, tasks: Handlers): void {
  (globalThis as CaptureScope)[script] = (call) => answer(tasks, call);
}
