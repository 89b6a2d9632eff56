// What the extension needs to know about each kind of source.
import { sourceFor } from '../engine/sources/index.ts';
import type { CrawlSettings } from '../engine/sources/settings.ts';
import { corpusName } from '../engine/url/corpus-name.ts';
import { pageKey, twinKey } from '../engine/url/identity.ts';
import { parseWebUrl } from '../engine/url/web-url.ts';
import type { CorpusSummary } from './summary.ts';

export type Source = CrawlSettings['source'];

/** The addresses whose sites the user has to allow. */
export const sitesOf = (source: Source): string[] => sourceFor(source).sites;

/** The address that stands for the source until a crawl has found its scope. */
export const addressOf = (source: Source): string =>
  (source.type === 'web' && source.limit) || sourceFor(source).address;

export const nameOf = (source: Source): string => corpusName(addressOf(source));

const sameAddress = (a = '', b = ''): boolean =>
  !!parseWebUrl(a) && !!parseWebUrl(b) && twinKey(pageKey(a)) === twinKey(pageKey(b));

function continues(source: Source, { settings: { source: known }, scope }: CorpusSummary): boolean {
  if (source.type !== 'web' || known.type !== 'web') return JSON.stringify(source) === JSON.stringify(known);
  const addresses = [addressOf(known), scope, source.limit ? undefined : known.url];
  return addresses.some((address) => sameAddress(address, addressOf(source)));
}

/** The corpus that a crawl of `source` resumes or refreshes. Another container is another login, and so another corpus. */
export const findCorpus = (
  corpora: CorpusSummary[],
  source: Source,
  cookieStoreId?: string,
): CorpusSummary | undefined =>
  corpora.find((summary) => summary.cookieStoreId === cookieStoreId && continues(source, summary));
