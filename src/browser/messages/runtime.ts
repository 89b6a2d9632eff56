import browser, { type Runtime } from 'webextension-polyfill';
import { answer, type Handlers, isCall } from './calls.ts';

/** A content script has our id too, but runs in the process of a web page, and has that page's address. */
const isOwnPage = ({ id, url }: Runtime.MessageSender): boolean =>
  id === browser.runtime.id && !!url?.startsWith(browser.runtime.getURL('/'));

/** Answers the extension's own pages, and nothing else. */
export function serveOwnPages(handlers: Handlers): void {
  browser.runtime.onMessage.addListener((message: unknown, sender: Runtime.MessageSender) =>
    isCall(message) && isOwnPage(sender) ? answer(handlers, message) : undefined,
  );
}
