// What the extension needs to know about each kind of source.
import { isSameCorpus, sourceFor, type SourceSettings } from '../engine/sources/index.ts';
import { corpusName } from '../engine/url/corpus-name.ts';
import { shareable } from '../engine/url/start-keys.ts';
import type { CorpusSummary } from './summary.ts';

/** The addresses whose sites the user has to allow. */
export const sitesOf = (source: SourceSettings): string[] => sourceFor(source).sites;

/** The address that stands for the source until a crawl has found its scope. */
export const addressOf = (source: SourceSettings): string => sourceFor(source).limit ?? sourceFor(source).address;

export const nameOf = (source: SourceSettings): string =>
  sourceFor(shareable(source)).nameOf?.('') ?? corpusName(addressOf(shareable(source)));

/** What a corpus is called on the screen. */
export const titleOf = ({ title, subtitle, published, settings }: CorpusSummary): string =>
  title ?? (published?.title ?? new URL(addressOf(settings.source)).host) + (subtitle ? ` (${subtitle})` : '');

/** The corpus that a crawl of `source` resumes or refreshes. Another container is another login, and so another corpus. */
export const findCorpus = (
  corpora: CorpusSummary[],
  source: SourceSettings,
  cookieStoreId?: string,
): CorpusSummary | undefined =>
  corpora.find(
    (summary) =>
      summary.cookieStoreId === cookieStoreId && isSameCorpus(source, summary.settings.source, summary.scope),
  );
