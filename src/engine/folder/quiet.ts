// A run that changes no page must leave nothing to commit, whatever else it has seen: a failed request, a dead link.
import { CHANGE_KINDS } from '../corpus/changes.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { sharedSettings } from '../corpus/files/manifest.ts';
import { assetsOf } from '../model/page.ts';

/** What a clone needs in order to update the corpus, and to keep private pages private. */
const essentialsOf = ({ settings, scope, signedIn, privatePage, untracked, pages }: Corpus): string =>
  JSON.stringify([
    [sharedSettings(settings), scope, !!signedIn, !!privatePage, !!untracked],
    pages.map((page) => `${page.outputPath} ${page.sourceUrl} ${page.contentSha256}`).sort(),
    [...new Set(assetsOf(pages).map((asset) => `${asset.outputPath} ${asset.sha256}`))].sort(),
  ]);

/** Whether the manifest of `previous` may stand for `corpus`. It must not go on calling a whole copy incomplete. */
export const isQuietRun = (corpus: Corpus, previous: Corpus): boolean =>
  (previous.complete || !corpus.complete) &&
  !CHANGE_KINDS.some((kind) => corpus.changes[kind]?.length) &&
  essentialsOf(corpus) === essentialsOf(previous);
