import { type ChangedPage, changedPages, recordedChangesOf } from '../../engine/corpus/changes.ts';
import { pageDiff } from '../../engine/corpus/diff.ts';
import { pageRenderer } from '../../engine/corpus/files/files.ts';
import { pageBody } from '../../engine/corpus/files/page-body.ts';
import type { CorpusPage } from '../../engine/model/page.ts';
import { corpusStore } from '../store/corpus-store.ts';
import { readRun } from '../store/history.ts';

export { listRuns, type RunSummary } from '../store/history.ts';

export type PageChange = ChangedPage<CorpusPage>;

export interface RunChanges {
  pages: PageChange[];
  /** The hunks of the diff of a page's file. Undefined when its earlier text is no longer kept. */
  diffOf(page: PageChange): Promise<string | undefined>;
}

/** The pages that a run added, changed and removed. `before` is missing where the earlier run is no longer kept. */
export async function changesOfRun(id: string, number: number): Promise<RunChanges> {
  const { corpus, before } = await readRun(id, number);
  const [bodyNow, bodyBefore] = [corpus, before].map((run) => {
    let render: ReturnType<typeof pageRenderer>;
    return async (page?: CorpusPage) =>
      pageBody((run && page && (await (render ??= pageRenderer(run, corpusStore(id).readBlob))(page))) ?? '');
  });
  return {
    pages: before ? changedPages(before.pages, corpus.pages) : recordedChangesOf(corpus.changes, corpus.pages),
    diffOf: async (page) =>
      page.before || page.change === 'added'
        ? pageDiff(await bodyBefore!(page.before), await bodyNow!(page.after))
        : undefined,
  };
}
