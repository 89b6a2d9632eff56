import { tryOr } from '../../base/try-or.ts';
import { decodeLeniently } from '../../url/web-url.ts';
import type { Target } from './wiki.ts';

/** The context path, which Cloud has as `/wiki`, and the key of the space. */
export const SPACE = /^(.*?)\/(?:display|spaces)\/([^/.]+|~[^/]+)(?=\/|$)/;

const textOf = (segment: string): string => decodeLeniently(segment.replaceAll('+', ' '));

/** A title is unique in its space, whatever its case. */
export const nameOfTitle = (space: string, title: string): string => `${space}/${title}`.toLowerCase();

/** A short link is the page's id in base64, lowest byte first and without the trailing zeros. */
const idOfShortLink = (code: string): string =>
  [...atob(code.replaceAll('-', '/').replaceAll('_', '+').padEnd(12, 'A'))]
    .reduceRight((id, byte) => id * 256n + BigInt(byte.charCodeAt(0)), 0n)
    .toString();

/** `base` is the origin with the context path. */
export function identify({ origin, pathname, searchParams }: URL, base: string): Target | undefined {
  if (!(origin + pathname).startsWith(`${base}/`) || searchParams.has('pageVersion')) return undefined;
  const path = (origin + pathname).slice(base.length);
  const [, owner, file] = /^\/download\/(?:attachments|thumbnails)\/(\d+)\/([^/]+)$/.exec(path) ?? [];
  // Without its query, the address gives the newest version.
  if (file)
    return {
      kind: 'file',
      name: `${owner}/${textOf(file)}`,
      url: `${base}/download/attachments/${owner}/${file}`,
      path: [decodeLeniently(file)],
    };
  const isView = path === '/pages/viewpage.action';
  const code = /^\/x\/([\w-]+)$/.exec(path)?.[1];
  const id = isView
    ? searchParams.get('pageId')
    : code
      ? tryOr(() => idOfShortLink(code), undefined)
      : /^\/spaces\/[^/]+\/pages\/(\d+)(?:\/[^/]*)?$/.exec(path)?.[1];
  if (id) return { kind: 'page', name: `#${id}`, url: `${base}/pages/viewpage.action?pageId=${id}` };
  const [, key, title = ''] = isView
    ? ['', searchParams.get('spaceKey'), encodeURIComponent(searchParams.get('title') ?? '')]
    : (/^\/display\/([^/]+)(?:\/([^/]*))?$/.exec(path) ?? /^\/spaces\/([^/.]+)(?:\/overview)?\/?$/.exec(path) ?? []);
  if (!key) return undefined;
  return {
    kind: 'page',
    name: nameOfTitle(textOf(key), textOf(title)),
    url: `${base}/display/${key}${title && `/${title}`}`,
  };
}
