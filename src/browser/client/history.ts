import { toText } from '../../engine/base/bytes.ts';
import { textDiff } from '../../engine/corpus/diff.ts';
import { CHANGE_KINDS, type ChangedPage, changedPages } from '../../engine/corpus/page-changes.ts';
import type { CorpusPage } from '../../engine/model/page.ts';
import { corpusStore } from '../store/corpus-store.ts';
import { readRun } from '../store/history.ts';

export { listRuns, type RunSummary } from '../store/history.ts';

export type PageChange = ChangedPage<CorpusPage>;

/** The pages that a run added, changed and removed. `before` is missing where the earlier run is no longer kept. */
export async function changesOfRun(id: string, number: number): Promise<PageChange[]> {
  const { corpus, before } = await readRun(id, number);
  if (before) return changedPages(before.pages, corpus.pages);
  const pages = new Map(corpus.pages.map((page) => [page.sourceUrl, page]));
  return CHANGE_KINDS.flatMap((change) =>
    corpus.changes[change].map((url) => ({ change, url, after: pages.get(url) })),
  );
}

/** The hunks of the page's diff. Undefined when its earlier text is no longer kept. */
export async function diffOfPage(id: string, { change, before, after }: PageChange): Promise<string | undefined> {
  if (!before && change !== 'added') return undefined;
  const textOf = async (page?: CorpusPage) =>
    toText((page && (await corpusStore(id).readBlob(page.contentSha256))) ?? new Uint8Array());
  return textDiff(await textOf(before), await textOf(after));
}
