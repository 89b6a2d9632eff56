import { joinBytes, toBytes, toText } from '../base/bytes.ts';
import { isBinaryType } from '../base/media-type.ts';
import { pageKey } from '../url/identity.ts';
import { lacksStartKeys, placeholderAt, withoutStartKeys, withStartKeys } from '../url/start-keys.ts';
import { decodeLeniently } from '../url/web-url.ts';
import type { Loader, Loaders } from './loader.ts';

/** A key is ASCII, which nearly every encoding of a page leaves as it is. */
function replaced(bytes: Uint8Array, key: string, placeholder: string): Uint8Array {
  const wanted = toBytes(key);
  const pieces: Uint8Array[] = [];
  let done = 0;
  for (let at = bytes.indexOf(wanted[0]!); at >= 0; at = bytes.indexOf(wanted[0]!, Math.max(at + 1, done))) {
    if (!wanted.every((byte, offset) => bytes[at + offset] === byte)) continue;
    pieces.push(bytes.subarray(done, at), toBytes(placeholder));
    done = at + wanted.length;
  }
  return done ? joinBytes([...pieces, bytes.subarray(done)]) : bytes;
}

/** Other bytes in place of a key would break a file whose parts are found by their offsets, such as a PDF. */
const isText = (contentType: string, bytes: Uint8Array): boolean =>
  !isBinaryType(contentType) && !/^%PDF|\0/.test(toText(bytes.subarray(0, 1024)));

/**
 * Loaders that put the keys of the start address into requests for the source's own hosts, and take them out of each
 * reply. `isOwn` tells those hosts.
 */
export function withKeysHidden(loaders: Loaders, keys: string[], isOwn: (url: string) => boolean): Loaders {
  /** A page's recorded address has no key in its query, and may not open so. */
  const keyed = new Map<string, string>();
  const hiding = (loader: Loader): Loader => ({
    async load(request, signal) {
      if (lacksStartKeys(request.url)) keyed.set(pageKey(request.url), request.url);
      const written = keyed.get(pageKey(request.url)) ?? request.url;
      const url = isOwn(written) ? withStartKeys(written, keys) : written;
      const mayFollow = request.mayFollow && ((target: string) => request.mayFollow!(withoutStartKeys(target, keys)));
      const { bytes, ...reply } = await loader.load({ ...request, url, mayFollow }, signal);
      const spellings = isText(reply.contentType, bytes)
        ? keys.flatMap((key, at) => [...new Set([key, decodeLeniently(key)])].map((one) => [one, at] as const))
        : [];
      const hidden = spellings.reduce((rest, [key, at]) => replaced(rest, key, placeholderAt(at)), bytes);
      return { ...withoutStartKeys(reply, keys), bytes: hidden };
    },
  });
  const { fetch, tab, render } = loaders;
  return keys.length
    ? { ...loaders, fetch: hiding(fetch), tab: tab && hiding(tab), render: render && hiding(render) }
    : loaders;
}
