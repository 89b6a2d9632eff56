import { toText } from '../../engine/base/bytes.ts';
import { type ChangedPage, changedPages, recordedChangesOf } from '../../engine/corpus/changes.ts';
import { textDiff } from '../../engine/corpus/diff.ts';
import type { CorpusPage } from '../../engine/model/page.ts';
import { corpusStore } from '../store/corpus-store.ts';
import { readRun } from '../store/history.ts';

export { listRuns, type RunSummary } from '../store/history.ts';

export type PageChange = ChangedPage<CorpusPage>;

/** The pages that a run added, changed and removed. `before` is missing where the earlier run is no longer kept. */
export async function changesOfRun(id: string, number: number): Promise<PageChange[]> {
  const { corpus, before } = await readRun(id, number);
  return before ? changedPages(before.pages, corpus.pages) : recordedChangesOf(corpus.changes, corpus.pages);
}

/** The hunks of the page's diff. Undefined when its earlier text is no longer kept. */
export async function diffOfPage(id: string, { change, before, after }: PageChange): Promise<string | undefined> {
  if (!before && change !== 'added') return undefined;
  const textOf = async (page?: CorpusPage) =>
    toText((page && (await corpusStore(id).readBlob(page.contentSha256))) ?? new Uint8Array());
  return textDiff(await textOf(before), await textOf(after));
}
