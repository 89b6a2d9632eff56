import type { Clock } from '../base/clock.ts';
import { FetchError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import type { CorpusStore } from '../corpus/store.ts';
import type { Load } from '../load/retry.ts';
import { findLinks } from '../markdown/scan/links.ts';
import type { AssetRecord, PageRecord } from '../model/page.ts';
import { isUnsafeLink } from '../url/unsafe-link.ts';
import { parseWebUrl } from '../url/web-url.ts';
import type { Journal } from './frontier/journal.ts';

const ENDINGS: Record<string, string> = {
  'image/png': 'png',
  'image/jpeg': 'jpg',
  'image/gif': 'gif',
  'image/webp': 'webp',
  'image/avif': 'avif',
  'image/svg+xml': 'svg',
  'image/bmp': 'bmp',
  'image/x-icon': 'ico',
};
const NOT_STORED = 'Image not stored: ';
export const ATTACHMENT_NOT_STORED = 'Attachment not stored: ';

interface ImageOptions {
  load: Load;
  journal: Journal;
  store: CorpusStore;
  clock: Clock;
  previous: AssetRecord[];
}

/** Less its images and attachments, which every run asks for anew. */
export const withoutFiles = ({ assets, ...page }: PageRecord): PageRecord => ({
  ...page,
  warnings: page.warnings.filter(
    (warning) => ![NOT_STORED, ATTACHMENT_NOT_STORED].some((start) => warning.startsWith(start)),
  ),
});

/** Stores the images that pages show. Each address is loaded once, and equal bytes make one file. */
export class Images {
  private readonly loading = new Map<string, Promise<AssetRecord | string>>();
  /** Hosts that have asked for a long pause, with what they said. They get no more requests for images. */
  private readonly refusals = new Map<string, string>();
  private readonly previous: Map<string, AssetRecord>;

  constructor(private readonly options: ImageOptions) {
    this.previous = new Map(options.previous.map((asset) => [asset.sourceUrl, asset]));
  }

  /** An image that cannot be stored keeps its remote address, and the page is warned. */
  async addTo(page: PageRecord, markdown: string): Promise<PageRecord> {
    const urls = new Set(
      findLinks(markdown).flatMap(({ kind, url }) => (kind === 'image' && parseWebUrl(url) ? [url] : [])),
    );
    const assets: AssetRecord[] = [];
    const warnings = [...page.warnings];
    for (const url of urls) {
      if (!this.loading.has(url)) this.loading.set(url, this.store(url));
    }
    const results = await Promise.all([...urls].map(async (url) => [url, await this.loading.get(url)!] as const));
    for (const [url, result] of results) {
      const asset = typeof result === 'string' ? this.previous.get(url) : result;
      if (asset) assets.push(asset);
      else warnings.push(`${NOT_STORED}${url} (${result as string})`);
    }
    return { ...page, warnings, assets: assets.length ? assets : undefined };
  }

  private async store(url: string): Promise<AssetRecord | string> {
    const { load, journal, store, clock } = this.options;
    const isSafe = (address: string) => !isUnsafeLink({ url: address, text: '' });
    if (!isSafe(url)) return 'its address looks as if it changes data';
    const previous = this.previous.get(url);
    const validators = previous && (await store.hasBlob(previous.sha256)) ? previous : undefined;
    const { host } = new URL(url);
    if (this.refusals.has(host)) return this.refusals.get(host)!;
    try {
      const request = { isOptional: true, maxBytes: LIMITS.imageBytes, validators, mayFollow: isSafe };
      const loaded = await load(url, { expect: 'anything', ...request });
      if (loaded.status === 304 && previous) return previous;
      if (loaded.status !== 200) return `HTTP ${loaded.status}`;
      const type = loaded.contentType.split(';')[0]!.trim().toLowerCase();
      const named = /octet-stream|^$/.test(type)
        ? /\.(png|jpe?g|gif|webp|avif|svg)$/i.exec(new URL(url).pathname)?.[1]
        : undefined;
      const ending = Object.hasOwn(ENDINGS, type) ? ENDINGS[type] : named?.toLowerCase();
      if (!ending) return `its type is ${type || 'unknown'}`;
      const sha256 = await journal.addBlob(loaded.bytes);
      if (previous?.sha256 === sha256) return previous;
      return {
        sourceUrl: url,
        canonicalUrl: url,
        title: '',
        fetchedAt: new Date(clock.now()).toISOString(),
        contentType: loaded.contentType,
        status: loaded.status,
        sha256,
        byteLength: loaded.bytes.length,
        outputPath: `_images/${sha256.slice(0, 16)}.${ending}`,
        etag: loaded.headers['etag'],
        lastModified: loaded.headers['last-modified'],
      };
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      if (error.status) this.refusals.set(host, error.message);
      return error.message;
    }
  }
}
