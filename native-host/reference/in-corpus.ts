// The reference lies beside the manual in one corpus. The crawl knows only of the manual.
import { toBytes } from '../../src/engine/base/bytes.ts';
import { changesBetween } from '../../src/engine/corpus/changes.ts';
import type { Changes, Corpus } from '../../src/engine/corpus/corpus.ts';
import { withRunAsStated } from '../../src/engine/corpus/files/manifest.ts';
import { placePages } from '../../src/engine/corpus/placement.ts';
import type { CorpusStore } from '../../src/engine/corpus/store.ts';
import { convertVerbatim } from '../../src/engine/formats/verbatim.ts';
import type { CorpusPage, PageRecord } from '../../src/engine/model/page.ts';
import { pageKey } from '../../src/engine/url/identity.ts';
import { localAddress } from '../../src/engine/url/local-address.ts';
import { patternFilter } from '../../src/engine/url/patterns.ts';
import { hashOf } from '../folder/disk.ts';
import { isReferencePage, REFERENCE_FOLDER } from './address.ts';
import type { ReferencePage } from './pages.ts';

/** Stores the pages' Markdown, and gives their records. One whose text is as it was keeps its date. */
async function recordsOf(pages: ReferencePage[], manual: Corpus, before: CorpusPage[], store: CorpusStore) {
  const [blobs, records] = [new Map<string, Uint8Array>(), new Map<string, PageRecord>()];
  const dates = new Map(before.map((page) => [page.contentSha256, page.fetchedAt]));
  const { exclude, includeLinks } = manual.settings;
  const isWanted = patternFilter([], exclude);
  for (const { path, title, ...page } of pages) {
    const treePath = [REFERENCE_FOLDER, ...path];
    let url = localAddress(treePath.join('/'));
    // A module and an export may have one name.
    while (records.has(pageKey(url))) url += '_';
    if (!isWanted(url)) continue;
    const { markdown, tokens } = convertVerbatim(page.markdown, { kind: 'markdown' }, { url, includeLinks });
    const hash = hashOf(toBytes(`${title}\n${markdown}`));
    if (!(await store.hasBlob(hash))) blobs.set(hash, toBytes(markdown));
    records.set(pageKey(url), {
      ...{ key: pageKey(url), sourceUrl: url, canonicalUrl: url, title, treePath },
      ...{ fetchedAt: dates.get(hash) ?? manual.runStartedAt, contentType: 'text/markdown', status: 200 },
      ...{ sha256: hash, contentSha256: hash, tokens },
      ...{ strategy: 'reference', loader: 'fetch', warnings: [], anchors: {} },
    });
  }
  await store.commit({ entries: [], blobs });
  return [...records.values()];
}

/** `manual` with the reference's pages after its own. Without `pages`, the reference stays as `previous` has it. */
export async function withReference(
  manual: Corpus,
  previous: Corpus | undefined,
  pages: ReferencePage[] | undefined,
  store: CorpusStore,
): Promise<Corpus> {
  const before = previous?.pages.filter(isReferencePage) ?? [];
  const occupied = manual.pages.map(({ outputPath }) => outputPath);
  const after = pages
    ? placePages(await recordsOf(pages, manual, before, store), manual, previous, occupied).map((page) => ({
        ...page,
        aliases: [],
      }))
    : before;
  const changes = { ...manual.changes };
  for (const [kind, urls] of Object.entries(changesBetween(before, after)) as [keyof Changes, string[]][])
    changes[kind] = [...(changes[kind] ?? []), ...urls].sort();
  return withRunAsStated({ ...manual, pages: [...manual.pages, ...after], changes }, previous);
}
