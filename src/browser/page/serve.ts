import { answer, type Call, type Handlers, type Reply } from '../messages/calls.ts';

/** The global scope of the injected script. The page's own scripts cannot see it. */
export type CaptureScope = { offprintCapture?: (call: Call) => Promise<Reply> };

export function serveInTab(tasks: Handlers): void {
  (globalThis as CaptureScope).offprintCapture = (call) => answer(tasks, call);
}
