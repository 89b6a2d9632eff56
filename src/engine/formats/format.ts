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
  /** It is taken only where `ConvertOptions.formats` names it. */
  isOptional?: true;
  accepts(input: Input): boolean;
  /** Load heavy code with `import()`, so that only the converter's thread pays for it. */
  convert(input: Input, options: ConvertOptions): Promise<ConvertedPage>;
}
