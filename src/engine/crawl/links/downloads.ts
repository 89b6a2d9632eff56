import { toText } from '../../base/bytes.ts';
import { hasFetchCode, UnsupportedContentError } from '../../base/errors.ts';
import { beginsAsHtml, isHtmlType } from '../../base/media-type.ts';
import { namesBinaryFile } from '../../formats/index.ts';
import type { LoadRequest } from '../../load/loader.ts';
import { isTransientStatus, type Load } from '../../load/retry.ts';
import type { Entry } from '../../model/entry.ts';
import { type ProblemOutcome, skipped } from '../../model/problem.ts';
import { httpError } from '../../read/reply.ts';
import type { Source } from '../../sources/source.ts';

/** How many files of one kind are asked for before their neighbours are taken to be downloads too. */
const SAMPLES = 3;

export const notAPage = (entry: Pick<Entry, 'url' | 'linkedFrom' | 'depth'>): ProblemOutcome =>
  skipped(entry, 'not-a-page', 'Not a page: it is a file to download');

/** Tells downloads from pages that are named like one, such as a reference's `sequence.zip`, by their reply. */
export class Downloads {
  /** By folder and ending: how many were downloads, or -Infinity once one was a page. */
  private readonly seen = new Map<string, number>();

  constructor(
    private readonly source: Source,
    private readonly load: Load,
    private readonly takesPdfs: boolean,
  ) {}

  mayBeOne(url: string): boolean {
    const { pathname } = new URL(url);
    return namesBinaryFile(pathname, this.takesPdfs) || !!this.source.doubtsEnding?.(pathname);
  }

  /** Only the start of a binary is read. A failure that may pass is thrown. */
  async isOne(url: string, request: Pick<LoadRequest, 'mayFollow'>): Promise<boolean> {
    // Each attachment often has a numbered folder of its own.
    const kind = new URL(url).pathname.replace(/[^/]*(\.\w+)$/, '$1').replace(/[^/]*\d[^/]*\//g, '*/');
    if ((this.seen.get(kind) ?? 0) >= SAMPLES) return true;
    const loaded = await this.load(url, request).catch((error: unknown) => {
      if (error instanceof UnsupportedContentError || hasFetchCode(error, 'too-large', 'hidden-redirect', 'refused'))
        return undefined;
      throw error;
    });
    if (loaded && isTransientStatus(loaded.status)) throw httpError(loaded);
    const isPage =
      loaded?.status === 200 &&
      (isHtmlType(loaded.contentType) || beginsAsHtml(toText(loaded.bytes.subarray(0, 1024))));
    this.seen.set(kind, isPage ? -Infinity : (this.seen.get(kind) ?? 0) + 1);
    return !isPage;
  }
}
