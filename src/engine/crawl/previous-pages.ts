import { isInherited } from '../corpus/changes.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { CorpusStore } from '../corpus/store.ts';
import { isCurrentRevision } from '../formats/index.ts';
import { blobsOf, type CorpusPage, latestResponseOf, type Validators } from '../model/page.ts';
import type { PageReader } from '../read/page-reader.ts';
import { conversionOf, type CrawlSettings } from '../sources/settings.ts';
import { pageKey, looseKey, withoutFinalSlash } from '../url/identity.ts';

/** The pages of the published corpus, as a refresh needs them. */
export class PreviousPages {
  private readonly byKey: Map<string, CorpusPage>;
  private readonly byTwin: Map<string, CorpusPage>;
  private readonly parts = new Map<string, CorpusPage[]>();
  private convertsAlike: boolean;

  constructor(
    private readonly corpus: Corpus | undefined,
    settings: CrawlSettings,
    private readonly store: CorpusStore,
    private readonly needsSearch: boolean,
    private readonly reader: Pick<PageReader, 'isStyledAsBefore'>,
  ) {
    this.byKey = new Map(corpus?.pages.map((page) => [page.key, page]));
    this.byTwin = new Map(corpus?.pages.map((page) => [looseKey(page.key), page]));
    for (const page of corpus?.pages ?? [])
      if (page.partOf && !this.parts.get(page.partOf)?.push(page)) this.parts.set(page.partOf, [page]);
    this.convertsAlike = corpus?.conversion === conversionOf(settings);
  }

  get(key: string): CorpusPage | undefined {
    const bare = this.byKey.get(withoutFinalSlash(key));
    return this.byKey.get(key) ?? (bare && isInherited(bare) ? bare : undefined);
  }

  partsOf(key: string): CorpusPage[] {
    return this.parts.get(key) ?? [];
  }

  hadViewsLike(kind: string): boolean {
    return !!this.corpus?.problems.some(({ reason, like }) => reason === 'view' && like === kind);
  }

  /** Stored links are those within the scope, so under another scope they do not serve. */
  useScope(scope: string): void {
    this.convertsAlike &&= this.corpus?.scope === scope;
  }

  /** The stored page that a 304 for `url` would confirm. `run` usually redirects to `run/`, so a twin serves. */
  async confirmable(url: string): Promise<CorpusPage | undefined> {
    const key = pageKey(url);
    const page = this.byKey.get(key) ?? this.byTwin.get(looseKey(key));
    // A rendered page's content comes from other requests, of which its own validators say nothing.
    if (!page?.linksBlob || !this.convertsAlike || page.loader === 'render' || page.needsBody) return undefined;
    if (!isCurrentRevision(page.convertedBy) || (this.needsSearch && !page.secrets)) return undefined;
    if (!(await this.reader.isStyledAsBefore(page))) return undefined;
    const blobs = [...blobsOf([page, ...this.partsOf(page.key)])];
    return (await Promise.all(blobs.map((id) => this.store.hasBlob(id)))).every(Boolean) ? page : undefined;
  }

  async validatorsFor(url: string): Promise<Validators | undefined> {
    const page = await this.confirmable(url);
    const { etag, lastModified } = page ? latestResponseOf(page) : {};
    return etag || lastModified ? { etag, lastModified } : undefined;
  }
}
