import type { BinaryFormat } from '../base/media-type.ts';
import type { ConvertedPage, ConvertOptions, Resource } from '../model/converted-page.ts';
import type { TextKind } from './text-kind.ts';

/** A response, as a format sees it. */
export interface Input extends Resource {
  url: string | undefined;
  /** Undefined for binary data. */
  text: string | undefined;
  kind: TextKind | undefined;
}

/** One kind of content that has a Markdown form. `FORMATS` lists them all. */
export interface Format {
  /** A format that writes its own Markdown gives its pages this name as their `strategy`. */
  name: string;
  /** Raise it with any change to the output. Stored pages of an older revision are then converted again. */
  revision: number;
  /** One file of it is a whole manual, so a crawl that starts at such a file follows no links. */
  isManual?: true;
  accepts(input: Input): boolean;
  /**
   * Undefined leaves the response to the next format. It loads its code with `import()`, so that only a thread that
   * converts holds that code.
   */
  convert(input: Input, options: ConvertOptions): Promise<ConvertedPage | undefined>;
}

/** A format that is not text. A link or a reply that looks binary is refused unread, unless one of these claims it. */
export interface DocumentFormat extends Format {
  binary: BinaryFormat;
  /** What users call a file of it, such as `PDF`. */
  label: string;
  /** A crawl follows links to it only when it is given this flag. */
  flag?: string;
  hasSignature(bytes: Uint8Array): boolean;
}
