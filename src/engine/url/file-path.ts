import { shortHash } from '../base/hash.ts';
import { cleanUrl, routeOf, segmentsOf, withoutPageEnding } from './identity.ts';
import { mayBeKey } from './secrets.ts';
import { markdownName, portableName } from './portable-name.ts';
import { segmentsBelow } from './scope.ts';
import { decodeLeniently } from './web-url.ts';

/** Leaves room for the project's own path within Windows' 260 characters. */
const LONGEST_FOLDER_PATH = 100;
const TAKEN_BY_FILES = /\.md$|^(llms\.txt|_\w+\.(json|txt))$/i;
/** Chrome writes no name that ends so, and none that begins with a tilde. */
const REFUSED_ENDING = /(~|\.(url|lnk|scf))$/i;

const withoutTilde = (name: string): string => name.replace(/^~/, '_');

function folderPath(segments: string[]): string[] {
  const names = segments
    .map((segment) => portableName(withoutTilde(segment)))
    .map((name) => (TAKEN_BY_FILES.test(name) || REFUSED_ENDING.test(name) ? `${name}_` : name));
  if (names.join('/').length <= LONGEST_FOLDER_PATH) return names;
  while (names.join('/').length > LONGEST_FOLDER_PATH - 9) names.pop();
  return [...names, shortHash(segments.join('/'))];
}

/** Where a page would like to be in the mirror. Two pages can want the same place: see corpus/placement.ts. */
export function mirrorPath(address: string, scope: string): string {
  const url = new URL(cleanUrl(address));
  const below = scope ? segmentsBelow(url.href, scope) : undefined;
  const segments = (below ?? [url.host, ...segmentsOf(url.href)]).filter(Boolean);
  if (!below && segments.length === 1) segments.push('index');
  const stem = withoutPageEnding(segments.pop() ?? '') || 'index';
  const pairs = [url.search.slice(1), routeOf(url.hash).split('?')[1]].flatMap((part) => (part ? part.split('&') : []));
  const query = pairs
    .filter((pair) => !mayBeKey(pair))
    .sort()
    .join('&');
  return [
    ...folderPath(segments),
    markdownName(withoutTilde(query ? `${stem}--${decodeLeniently(query)}` : stem)),
  ].join('/');
}

/** The file of a page that its source places in a tree. Spaces become hyphens, which no shell needs quoted. */
export function treeFilePath(path: string[]): string {
  const names = path.map((name) => name.trim().replace(/[\s/]+/g, '-')).filter(Boolean);
  return [
    ...folderPath(names.slice(0, -1)),
    markdownName(withoutTilde(names.at(-1)?.replace(/(?<=.)\.md$/i, '') ?? 'index')),
  ].join('/');
}

/** The link from the file at `from` to the file at `to`, escaped for Markdown. */
export function relativeLink(from: string, to: string): string {
  const [source, target] = [from.split('/').slice(0, -1), to.split('/')];
  let shared = 0;
  while (shared < source.length && shared < target.length - 1 && source[shared] === target[shared]) shared++;
  return escapeLinkPart([...source.slice(shared).map(() => '..'), ...target.slice(shared)].join('/'));
}

export const escapeLinkPart = (text: string): string =>
  text.replace(/[\s%#?()<>[\]\\"`&|$]/g, (character) =>
    '()'.includes(character) ? `%${character.charCodeAt(0).toString(16)}` : encodeURIComponent(character),
  );

/** Whether a path from a manifest or a message stays inside its folder and away from hidden files. */
export const isSafePath = (path: string): boolean =>
  path.split('/').every((name) => name !== '' && !/^\.|[\\:\p{Cc}]|[. ]$/u.test(name));
