// Runs in a worker of the page that asked, which stays responsive, and takes all the memory with it when it ends.
import { type PackedError, packError } from '../../engine/base/errors.ts';
import { assemble, currentCorpus } from '../../engine/corpus/assemble.ts';
import type { Corpus } from '../../engine/corpus/corpus.ts';
import { corpusFiles } from '../../engine/corpus/files/files.ts';
import { zipFiles } from '../../engine/corpus/files/zip.ts';
import { assetsOf, type ReadBlob } from '../../engine/model/page.ts';
import { shareable } from '../../engine/url/start-keys.ts';
import { clock } from '../clock.ts';
import { corpusStore } from '../store/corpus-store.ts';
import { readRun } from '../store/history.ts';
import { type CorpusSummary, withChoiceOf } from '../summary.ts';

export interface ZipOrder {
  summary: CorpusSummary;
  /** The number of an earlier run. */
  run?: number;
}

export type ZipMessage = { percent: number } | { name: string; parts: Blob[] } | { error: PackedError };

const NO_PAGES = 'The crawl paused before it stored a page.';

const tell = (message: ZipMessage) => self.postMessage(message);

async function* withProgress<Item>(items: AsyncIterable<Item>, total: number): AsyncIterable<Item> {
  let [done, told] = [0, 0];
  for await (const item of items) {
    yield item;
    const percent = Math.min(99, Math.floor((100 * ++done) / total));
    if (percent > told) tell({ percent: (told = percent) });
  }
}

/** A crawl that paused before its first page still has a manifest, which says that it is incomplete. */
function withoutPages({ settings, createdAt }: CorpusSummary, readBlob: ReadBlob): Promise<Corpus> {
  const run = {
    settings: shareable(settings),
    startedAt: createdAt,
    startUrl: '',
    scope: '',
    loaders: {},
    notices: [NO_PAGES],
  };
  return assemble({ run, entries: [], previous: undefined, ended: false, readBlob, now: clock.now() });
}

self.onmessage = async ({ data: { summary, run } }: MessageEvent<ZipOrder>) => {
  try {
    const store = corpusStore(summary.id);
    const earlier = run === undefined ? undefined : (await readRun(summary.id, run)).corpus;
    const stored = earlier ?? (await currentCorpus(store, clock)) ?? (await withoutPages(summary, store.readBlob));
    const corpus = withChoiceOf(summary, stored);
    const files = withProgress(
      corpusFiles(corpus, store.readBlob),
      corpus.pages.length + assetsOf(corpus.pages).length,
    );
    const name = earlier ? `${corpus.name}_${earlier.completedAt.slice(0, 19).replaceAll(':', '-')}` : corpus.name;
    tell({ name, parts: await zipFiles(corpus.name, files) });
  } catch (error) {
    tell({ error: packError(error) });
  }
};
