import { changesBetween, previousVersions } from './changes.ts';
import type { ListedPage } from './files/listing.ts';

type Page = Pick<ListedPage, 'key' | 'sourceUrl' | 'sha256' | 'contentSha256' | 'firstSeen'>;

export const CHANGE_KINDS = ['added', 'changed', 'removed'] as const;

export interface ChangedPage<Version> {
  change: (typeof CHANGE_KINDS)[number];
  url: string;
  before?: Version;
  after?: Version;
}

/** The pages that differ between two runs, each with its two versions. */
export function changedPages<Version extends Page>(before: Version[], after: Version[]): ChangedPage<Version>[] {
  const changes = changesBetween(before, after);
  const earlier = previousVersions(before, after);
  const [old, now] = [before, after].map((pages) => new Map(pages.map((page) => [page.sourceUrl, page])));
  return CHANGE_KINDS.flatMap((change) =>
    changes[change].map((url) => {
      if (change === 'removed') return { change, url, before: old!.get(url) };
      return { change, url, before: earlier.get(now!.get(url)!.key), after: now!.get(url) };
    }),
  );
}
