// A page needs a web address. One from a folder that has no public address gets one on a host that cannot exist.
import { encodePath } from './web-url.ts';

const ORIGIN = 'https://local.invalid';
const PREFIX = `${ORIGIN}/from/`;

export const localAddress = (path: string): string => PREFIX + encodePath(path);

/** The address of a file that is read by itself, against which its relative references are resolved. */
export const UNNAMED_FILE = localAddress('folder/file');

export const isLocalAddress = (url: string): boolean => url.startsWith(`${ORIGIN}/`);

/** Whether a page wrote it as `/path`. */
export const isFromTop = (url: string): boolean => isLocalAddress(url) && !url.startsWith(PREFIX);

/** The text with a path, from the folder's own name on, in place of each such address. */
export const withLocalPaths = (text: string): string => text.replaceAll(PREFIX, '');

/** A relative link from the page at `from` to a file that is not in the corpus. */
export function asWrittenIn(from: string, url: string): string {
  if (isFromTop(url)) return url.slice(ORIGIN.length);
  const [folders, target] = [from.replace(/#.*/, '').split('/').slice(0, -1), url.split('/')];
  const shared = [...folders, undefined].findIndex((name, at) => name !== target[at] || at === target.length - 1);
  return [...folders.slice(shared).map(() => '..'), ...target.slice(shared)].join('/') || './';
}
