import type { Converter } from '../../engine/model/converted-page.ts';
import { answer, type Caller, callerOf } from '../messages/calls.ts';
import { offscreenCaller } from './offscreen.ts';
import { domTasks } from './tasks.ts';

let caller: Caller<typeof domTasks> | undefined;

/** Firefox's background is a page. Chrome's is a worker, which has no DOM. */
export const inDocument: Caller<typeof domTasks> = (name, ...args) => {
  caller ??= import.meta.env.FIREFOX ? callerOf((call) => answer(domTasks, call)) : offscreenCaller();
  return caller(name, ...args);
};

export const converter: Converter = { convert: (resource, options) => inDocument('convert', resource, options) };
