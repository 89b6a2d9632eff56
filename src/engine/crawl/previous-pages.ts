import { toText } from '../base/bytes.ts';
import { VERSION } from '../base/version.ts';
import { isInherited } from '../corpus/changes.ts';
import type { CorpusStore } from '../corpus/store.ts';
import type { Validators } from '../load/loader.ts';
import type { Corpus, CorpusPage, ReadBlob } from '../model/page.ts';
import type { CrawlSettings } from '../sources/settings.ts';
import { pageKey, twinKey, withoutFinalSlash } from '../url/identity.ts';
import type { StoredLink } from './frontier/admission.ts';

/** Everything besides a page's bytes that decides its Markdown and its stored links. */
export const conversionOf = ({ source, selector, includeLinks, loader }: CrawlSettings): string =>
  // A list's pages convert alike whatever else it lists.
  JSON.stringify([VERSION, source.type === 'url-list' ? source.type : source, selector, includeLinks, loader]);

export async function readLinks(page: { linksBlob?: string }, readBlob: ReadBlob): Promise<StoredLink[] | undefined> {
  const bytes = page.linksBlob ? await readBlob(page.linksBlob) : undefined;
  return bytes && (JSON.parse(toText(bytes)) as StoredLink[]);
}

export const readMarkdown = async (page: { contentSha256: string }, readBlob: ReadBlob): Promise<string> =>
  toText((await readBlob(page.contentSha256)) ?? new Uint8Array());

/** The pages of the published corpus, as a refresh needs them. */
export class PreviousPages {
  private readonly byKey: Map<string, CorpusPage>;
  private readonly byTwin: Map<string, CorpusPage>;
  private convertsAlike: boolean;

  constructor(
    private readonly corpus: Corpus | undefined,
    settings: CrawlSettings,
    private readonly store: CorpusStore,
  ) {
    this.byKey = new Map(corpus?.pages.map((page) => [page.key, page]));
    this.byTwin = new Map(corpus?.pages.map((page) => [twinKey(page.key), page]));
    this.convertsAlike = corpus?.conversion === conversionOf(settings);
  }

  get(key: string): CorpusPage | undefined {
    const bare = this.byKey.get(withoutFinalSlash(key));
    return this.byKey.get(key) ?? (bare && isInherited(bare) ? bare : undefined);
  }

  /** Stored links are those within the scope, so under another scope they do not serve. */
  useScope(scope: string): void {
    this.convertsAlike &&= this.corpus?.scope === scope;
  }

  /** The stored page that a 304 for `url` would confirm. `run` usually redirects to `run/`, so a twin serves. */
  async confirmable(url: string): Promise<CorpusPage | undefined> {
    const key = pageKey(url);
    const page = this.byKey.get(key) ?? this.byTwin.get(twinKey(key));
    // A rendered page's content comes from other requests, of which its own validators say nothing.
    if (!page?.linksBlob || !this.convertsAlike || page.loader === 'render') return undefined;
    return (await this.store.hasBlob(page.contentSha256)) && (await this.store.hasBlob(page.linksBlob))
      ? page
      : undefined;
  }

  async validatorsFor(url: string): Promise<Validators | undefined> {
    const { etag, lastModified } = (await this.confirmable(url)) ?? {};
    return etag || lastModified ? { etag, lastModified } : undefined;
  }
}
