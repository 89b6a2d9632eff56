// A corpus that the extension has crawled into its own store, and offers to a folder.
import { toText } from '../base/bytes.ts';
import { OffprintError } from '../base/errors.ts';
import { tryOr } from '../base/try-or.ts';
import { type Corpus, corpusSchema } from '../corpus/corpus.ts';
import { CHANGES } from '../corpus/files/manifest.ts';
import { rebase } from '../corpus/rebase.ts';
import { isSameCorpus, sourceFor, type SourceSettings } from '../sources/index.ts';
import { followsLinks } from '../sources/source.ts';
import { type Claimant, corpusIn } from './check-usable.ts';
import type { FileSystem } from './file-system.ts';
import type { WriteReport } from './writer.ts';

export interface Offer {
  corpus: Corpus;
  /** Its source when it was last saved here, since a list can be edited. Null if never. */
  savedSource: SourceSettings | null;
}

export const isTaken = (error: unknown): boolean => error instanceof OffprintError && error.code === 'taken';

/** Refuses a folder that another corpus has. */
export async function claimantOf(files: FileSystem, { corpus, savedSource }: Offer): Promise<Claimant> {
  const { source } = corpus.settings;
  const held = await corpusIn(files);
  if (!held) return { address: sourceFor(source).address };
  const stored = held.settings.source;
  const isOwn =
    [source, savedSource].some((own) => own && isSameCorpus(own, stored, held.scope)) ||
    (source.type === stored.type && followsLinks(sourceFor(source)) && held.scope === corpus.scope);
  if (isOwn) return { address: sourceFor(stored).address };
  const message = `${files.shown('')} holds another corpus, of ${held.scope || 'a list of URLs'}. Choose another folder.`;
  throw new OffprintError('taken', message);
}

/** The corpus as it follows the folder's own, which may be a colleague's. */
export async function asSuccessorIn(files: FileSystem, offered: Corpus, previous: Corpus | undefined): Promise<Corpus> {
  if (previous && previous.completedAt > offered.completedAt) {
    const message = `${files.shown('')} holds a later crawl than this one. Update the corpus, and it is saved.`;
    throw new OffprintError('outdated', message);
  }
  const corpus = rebase(offered, previous);
  // Saving the same crawl again mends missing files, and must not blank what that crawl changed.
  const recorded = previous?.completedAt === offered.completedAt && (await files.read(CHANGES));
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
