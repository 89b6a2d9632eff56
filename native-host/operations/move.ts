// Takes a corpus to another address, such as its next version's.
import { FetchError } from '../../src/engine/base/errors.ts';
import { compareText } from '../../src/engine/base/order.ts';
import { count } from '../../src/engine/base/plural.ts';
import { type Corpus, noChanges } from '../../src/engine/corpus/corpus.ts';
import { pageRenderer } from '../../src/engine/corpus/files/files.ts';
import { bodyOf } from '../../src/engine/corpus/files/page-body.ts';
import { asIfAt } from '../../src/engine/corpus/moved.ts';
import { placePages } from '../../src/engine/corpus/placement.ts';
import type { CorpusStore } from '../../src/engine/corpus/store.ts';
import { isMassLoss } from '../../src/engine/crawl/review/thresholds.ts';
import type { CorpusPage } from '../../src/engine/model/page.ts';
import { saysNotHere } from '../../src/engine/model/problem.ts';
import { pageKey } from '../../src/engine/url/identity.ts';
import { changedByPath } from '../changes/by-path.ts';
import { listedFile } from '../corpora/listing.ts';
import { hashOf } from '../folder/disk.ts';

/** The store as if it had published `corpus`. */
export const withPublished = (store: CorpusStore, corpus: Corpus | undefined): CorpusStore => ({
  readCorpus: async () => corpus,
  readPageFile: store.readPageFile,
  readRun: () => store.readRun(),
  readBlob: store.readBlob,
  hasBlob: (id) => store.hasBlob(id),
  commit: (step) => store.commit(step),
  discardRun: () => store.discardRun(),
  publish: (corpus) => store.publish(corpus),
});

/** The pages' texts by their paths. The user's edits are no change of the site's, so the store is asked for those. */
async function bodiesAsWritten({ pages }: Corpus, root: string, store: CorpusStore) {
  const cached = await store.readCorpus();
  const render = cached && pageRenderer(cached, store.readBlob);
  const bodies = new Map<string, string | undefined>();
  for (const { outputPath, fileSha256 } of pages) {
    const file = listedFile(root, outputPath);
    const edited = file && hashOf(file) !== fileSha256 && cached?.pages.find((page) => page.outputPath === outputPath);
    const written = edited && (await render!(edited));
    bodies.set(outputPath, file && bodyOf(written ? Buffer.from(written) : file));
  }
  return bodies;
}

/** `made` with the files and the changes that follow from the corpus which `root` holds. */
export async function asSuccessor(made: Corpus, previous: Corpus, root: string, store: CorpusStore): Promise<Corpus> {
  const corpus = { ...made, pages: placePages(made.pages, made, asIfAt(previous, made.scope)) };
  const render = pageRenderer(corpus, store.readBlob);
  const bodies = new Map<CorpusPage, string>();
  for (const page of corpus.pages) bodies.set(page, bodyOf(Buffer.from((await render(page)) ?? '')));
  const stored = await bodiesAsWritten(previous, root, store);
  const differing = changedByPath(
    { ...previous, bodyOf: (page) => stored.get(page.outputPath) },
    { ...corpus, bodyOf: (page) => bodies.get(page) },
  ).changes;
  const changes = noChanges();
  for (const { change, url } of differing) changes[change]!.push(url);
  const told = new Set(differing.map(({ after }) => after));
  changes.unchanged = corpus.pages.flatMap((page) => (told.has(page) ? [] : page.sourceUrl));
  for (const urls of Object.values(changes)) urls.sort(compareText);
  return { ...corpus, changes };
}

/** Throws where the move would lose pages by accident. With `isKnownAddress`, the new one is surely the right manual. */
export function checkMove(
  { changes, problems, scope, complete }: Corpus,
  previous: Corpus,
  isKnownAddress: boolean,
): void {
  const heldBack = (why: string) =>
    new FetchError(
      'http',
      `${why} The stored pages are unchanged. To move all the same, accept the changes (--accept-changes).`,
      { detail: 'held-back' },
    );
  const wanted = new Set(asIfAt(previous, scope).pages.map(({ key }) => key));
  const failed = problems.filter(
    (problem) => problem.kind === 'error' && !saysNotHere(problem) && wanted.has(pageKey(problem.url)),
  );
  if (failed.length)
    throw heldBack(
      `${count(failed.length, 'page')} failed at the new address, such as ${failed[0]!.url}: ${failed[0]!.message.replace(/\.?$/, '.')}`,
    );
  const lost = changes.removed.length;
  if (lost && !complete && previous.complete) throw heldBack('A limit cut the crawl of the new address short.');
  if (!isKnownAddress && isMassLoss(lost, previous.pages.length))
    throw heldBack(
      `${lost} of the ${count(previous.pages.length, 'page')} have no counterpart under ${scope}. If that is the wrong section, name it with --limit.`,
    );
}
