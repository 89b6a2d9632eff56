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

/** One kind of content that has a Markdown form. */
export interface Format {
  name: string;
  /** Raise it with any change to the output. Stored pages of an older revision are then converted again. */
  revision: number;
  /** Without it, a link or a reply that looks binary is refused unread. */
  binary?: BinaryFormat;
  /** A crawl follows links to it only when it is asked to. */
  isOptional?: true;
  accepts(input: Input): boolean;
}

/**
 * Undefined leaves the response to the next format. It stands apart from its `Format` and loads its code with
 * `import()`, so that only a thread that converts holds that code.
 */
export type Convert = (input: Input, options: ConvertOptions) => Promise<ConvertedPage | undefined>;
