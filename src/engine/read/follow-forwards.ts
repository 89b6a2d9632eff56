import { FetchError } from '../base/errors.ts';
import { pageKey, looseKey } from '../url/identity.ts';
import { isSafeAddress } from '../url/unsafe-link.ts';
import { parseWebUrl } from '../url/web-url.ts';
import type { PageReader, ReadRequest } from './page-reader.ts';
import type { PageReply } from './reply.ts';

const MOST_STUBS = 10;

/** Where a page forwards to, by its markup or by a Refresh header of a few seconds. */
function forwardOf({ page, loaded }: PageReply): string | undefined {
  const target = /^\s*\d\s*[;,]\s*url\s*=\s*["']?([^"']+)/i.exec(loaded.headers['refresh'] ?? '')?.[1];
  return page?.signals.redirect ?? (target && parseWebUrl(target, loaded.url)?.href);
}

/** Reads `url`, and goes on through pages that only forward to another. */
export async function followForwards(reader: PageReader, url: string, request: ReadRequest = {}): Promise<PageReply> {
  // A page about signing out redirects from `logout` to `logout/` like any other.
  const isSafe = (target: string) => looseKey(pageKey(target)) === looseKey(pageKey(url)) || isSafeAddress(target);
  const mayFollow = async (target: string) => isSafe(target) && ((await request.mayFollow?.(target)) ?? true);
  let reply = await reader.read(url, { ...request, mayFollow });
  for (let stubs = 0; ; stubs++) {
    const target = forwardOf(reply);
    if (!target || pageKey(target) === pageKey(reply.loaded.url)) return { ...reply, asked: url };
    if (stubs === MOST_STUBS)
      throw new FetchError('redirect-loop', `Forwards from page to page more than ${MOST_STUBS} times`);
    const unfollowed = { ...reply.loaded, url: target, status: 302, bytes: new Uint8Array() };
    if (!(await mayFollow(target))) return { asked: url, loader: reply.loader, loaded: unfollowed };
    reply = await reader.read(target, { mayFollow, skipsOptional: request.skipsOptional, isEnough: request.isEnough });
  }
}
