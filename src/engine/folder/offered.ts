// A corpus that the extension has crawled into its own store, and offers to a folder.
import { toText } from '../base/bytes.ts';
import { OffprintError } from '../base/errors.ts';
import { tryOr } from '../base/try-or.ts';
import { type Corpus, corpusSchema } from '../corpus/corpus.ts';
import { rebase } from '../corpus/rebase.ts';
import { isSameCorpus, sourceFor } from '../sources/index.ts';
import { type Claimant, corpusIn } from './check-usable.ts';
import type { FileSystem } from './file-system.ts';
import type { WriteReport } from './writer.ts';

export interface Offer {
  corpus: Corpus;
  /** Whether the corpus has been saved to this very folder before. The first release does not say. */
  wasSaved?: boolean;
}

export const isTaken = (error: unknown): boolean => error instanceof OffprintError && error.code === 'taken';

/** Refuses a folder that another corpus has. */
export async function claimantOf(files: FileSystem, { corpus, wasSaved }: Offer): Promise<Claimant> {
  const { source } = corpus.settings;
  const held = await corpusIn(files);
  const stored = held?.settings.source;
  const isOwn = (other: Corpus) =>
    isSameCorpus(source, other.settings.source, other.scope) ||
    (source.type === stored?.type && sourceFor(source).policy.followsLinks && other.scope === corpus.scope);
  if (held && wasSaved === false && !isOwn(held)) {
    const message = `${files.shown('')} holds another corpus, of ${held.scope || 'a list of URLs'}. Choose another folder.`;
    throw new OffprintError('taken', message);
  }
  // An edit to a list may have changed its first URL, by which it is known.
  const isOwnList = wasSaved && stored && !held.scope && !corpus.scope;
  return { address: sourceFor(isOwnList ? stored : source).address };
}

/** The corpus as it follows the folder's own, which may be a colleague's. */
export async function asSuccessorIn(files: FileSystem, offered: Corpus, previous: Corpus | undefined): Promise<Corpus> {
  if (previous && previous.completedAt > offered.completedAt) {
    const message = `${files.shown('')} holds a later crawl than this one. Update the corpus, and it is saved.`;
    throw new OffprintError('outdated', message);
  }
  const corpus = rebase(offered, previous);
  // Saving the same crawl again mends missing files, and must not blank what that crawl changed.
  const recorded = previous?.completedAt === offered.completedAt && (await files.read('_changes.json'));
  if (!recorded) return corpus;
  const json = tryOr((): unknown => JSON.parse(toText(recorded)), undefined);
  return { ...corpus, changes: corpusSchema.shape.changes.safeParse(json).data ?? corpus.changes };
}

export const savedResult = (path: string, { written, removed, notices }: WriteReport) => ({
  path,
  written: written.length,
  removed: removed.length,
  notices,
});
