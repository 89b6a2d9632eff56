// A converter makes no requests. It names the further files that a page needs, and is run again once they are here.
import pLimit from 'p-limit';
import { toBytes } from '../base/bytes.ts';
import { ExtractionError, FetchError, OffprintError, returnIfAboutPage } from '../base/errors.ts';
import { sha256 } from '../base/hash.ts';
import { inMebibytes, LIMITS } from '../base/limits.ts';
import { isTransientStatus, type Load } from '../load/retry.ts';
import type { ConvertedPage, Converter, ConvertOptions, Need, Resource } from '../model/converted-page.ts';
import { isLocalAddress } from '../url/local-address.ts';
import { isSafeAddress } from '../url/unsafe-link.ts';
import { httpError } from './reply.ts';

const MOST_ROUNDS = 50;
const FILES_AT_ONCE = 8;

/** A text says why the file cannot be had. */
export type LoadNeeded = (need: Need) => Promise<Resource | string>;

/** Why a file may not be asked for. */
export type Refusal = (need: Need) => Promise<string | undefined>;

export const onOtherSite: Refusal = async ({ url, namedIn = url }) =>
  new URL(url).origin === new URL(namedIn).origin ? undefined : 'it lies on another site';

/** `paths/logout.yaml` describes an operation, and does not call it. */
const mayAct = (url: string): boolean => !isLocalAddress(url) && !/\.ya?ml$/i.test(url) && !isSafeAddress(url);

/** A failure on the page's own site that may pass is thrown, so that half an API never replaces a whole one. */
export function neededFiles(load: Load, pageUrl: string, refusal: Refusal): LoadNeeded {
  return async (need) => {
    const whyNot = async (url: string) =>
      mayAct(url) ? 'it looks as if it signs out or changes data' : refusal({ ...need, url });
    const refused = await whyNot(need.url);
    if (refused) return refused;
    const mayFollow = async (url: string) => !(await whyNot(url));
    const reply = await load(need.url, { mayFollow, headers: { accept: '*/*' } }).catch(returnIfAboutPage);
    if (!(reply instanceof OffprintError) && !(await mayFollow(reply.url))) return 'it redirects out of the crawl';
    if (!(reply instanceof OffprintError) && reply.status === 200)
      return { bytes: reply.bytes, contentType: reply.contentType };
    const error = reply instanceof OffprintError ? reply : httpError(reply);
    const mayPass =
      error instanceof FetchError && (/network|timeout/.test(error.code) || isTransientStatus(error.status ?? 0));
    if (mayPass && (need.namedIn || new URL(need.url).origin === new URL(pageUrl).origin)) throw error;
    return error.message.split(' from ')[0]!.replace(/\.$/, '');
  };
}

async function hashOfAll(linked: Record<string, Resource | string>): Promise<string> {
  const hashes = Object.values(linked).map((file) => (typeof file === 'string' ? file : sha256(file.bytes)));
  return sha256(toBytes((await Promise.all(hashes)).sort().join()));
}

export async function convertWithNeeds(
  converter: Converter,
  resource: Resource,
  options: ConvertOptions,
  loadNeeded: LoadNeeded,
): Promise<ConvertedPage> {
  const linked: Record<string, Resource | string> = {};
  const limit = pLimit(FILES_AT_ONCE);
  let size = 0;
  const tooMany = (what: string) => new ExtractionError('too-large', `The files that it refers to ${what}`);
  async function add(need: Need): Promise<void> {
    const file = (linked[need.url] = await loadNeeded(need));
    size += typeof file === 'string' ? 0 : file.bytes.length;
    if (size > LIMITS.pageBytes) throw tooMany(`are larger than the limit of ${inMebibytes(LIMITS.pageBytes)}`);
  }
  for (let round = 0; ; round++) {
    const page = await converter.convert(resource, round ? { ...options, linked } : options);
    const linkedUrls = Object.keys(linked).filter((url) => typeof linked[url] !== 'string');
    if (!page.needs) return round ? { ...page, linkedUrls, linkedHash: await hashOfAll(linked) } : page;
    if (round === MOST_ROUNDS) throw tooMany(`lie more than ${MOST_ROUNDS} references away`);
    if (Object.keys(linked).length + page.needs.length > LIMITS.linkedFiles)
      throw tooMany(`are more than ${LIMITS.linkedFiles}`);
    await Promise.all(page.needs.map((need) => limit(add, need))).finally(limit.clearQueue);
  }
}
