import { groupBy } from '../base/maps.ts';
import type { Corpus, Run } from '../corpus/corpus.ts';
import { inheritedPageAt } from '../corpus/snapshot-scraper/inherited.ts';
import type { CorpusStore } from '../corpus/store.ts';
import { isCurrentRevision } from '../formats/index.ts';
import { blobsOf, type CorpusPage, latestResponseOf, type Validators } from '../model/page.ts';
import type { PageReader } from '../read/page-reader.ts';
import { conversionOf } from '../sources/settings.ts';
import { looseKey, pageKey } from '../url/identity.ts';

/** The settings that decide which of a file's parts are stored. */
const choiceOf = ({ settings }: Run | Corpus) =>
  JSON.stringify([settings.include, settings.exclude, settings.maxPages]);

/** The pages of the published corpus, as a refresh needs them. */
export class PreviousPages {
  private readonly byKey: Map<string, CorpusPage>;
  private readonly byLooseKey: Map<string, CorpusPage>;
  private readonly parts: Map<string, CorpusPage[]>;
  private readonly convertsAlike: boolean;

  constructor(
    readonly corpus: Corpus | undefined,
    private readonly run: Run,
    private readonly store: CorpusStore,
    private readonly mayHaveLogin: boolean,
    private readonly reader: Pick<PageReader, 'isStyledAsBefore'>,
  ) {
    this.byKey = new Map(corpus?.pages.map((page) => [page.key, page]));
    this.byLooseKey = new Map(corpus?.pages.map((page) => [looseKey(page.key), page]));
    this.parts = groupBy(corpus?.pages ?? [], ({ partOf }) => partOf);
    this.convertsAlike = corpus?.conversion === conversionOf(run.settings);
  }

  get(key: string): CorpusPage | undefined {
    return this.byKey.get(key) ?? inheritedPageAt(this.byKey, key);
  }

  partsOf(key: string): CorpusPage[] {
    return this.parts.get(key) ?? [];
  }

  /** The stored page that a 304 for `url` would confirm. `run` usually redirects to `run/`, so that page serves too. */
  async confirmable(url: string): Promise<CorpusPage | undefined> {
    const key = pageKey(url);
    const page = this.byKey.get(key) ?? this.byLooseKey.get(looseKey(key));
    // Stored links are those within the scope, so under another scope they do not serve.
    if (this.run.startUrl && this.run.scope !== this.corpus?.scope) return undefined;
    // A rendered page's content comes from other requests, of which its own validators say nothing.
    if (!page?.linksBlob || !this.convertsAlike || page.loader === 'render' || page.needsBody) return undefined;
    if (this.parts.has(page.key) && choiceOf(this.run) !== choiceOf(this.corpus!)) return undefined;
    if (!isCurrentRevision(page.convertedBy) || (this.mayHaveLogin && !page.masked)) return undefined;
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
