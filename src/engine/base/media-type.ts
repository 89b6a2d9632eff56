/** The type without its parameters, in lower case. */
export const mediaTypeOf = (contentType: string): string => contentType.split(/[;,]/)[0]!.trim().toLowerCase();

const BINARY_FAMILY = /^(?:image|audio|video|font|model)\//;
const BINARY_APPLICATION =
  /^application\/(?:x-)?(?:pdf|postscript|zip|g?zip2?|bzip2?|xz|zstd|tar|gtar|7z|rar|wasm|msword|java-archive|epub|ogg|font|msdownload|msi|iso9660|apple-diskimage|debian|rpm|sqlite|shockwave|executable|vnd\.(?:ms-|openxml|oasis|android|debian|rar|sqlite))/;

/**
 * Whether the type alone shows that a response has no Markdown form, so that its body need not be read.
 * `application/octet-stream` does not: servers send it for any file that they do not know, Markdown included.
 */
export function isBinaryType(contentType: string): boolean {
  const type = mediaTypeOf(contentType);
  return BINARY_FAMILY.test(type) || BINARY_APPLICATION.test(type);
}

export const isHtmlType = (contentType: string): boolean => mediaTypeOf(contentType).includes('html');

/** Whether a text begins as an HTML document does, whatever type it was served with. */
export const beginsAsHtml = (text: string): boolean =>
  /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^]*?-->\s*){0,20}<(?:!doctype\s+html|html|head|body|frameset)[\s>]/i.test(
    text.slice(0, 8192),
  );

/** How a binary format is known before its bytes are read. */
export interface BinaryFormat {
  type: string;
  ending: string;
  /** Those of its variants, and of older formats that it refuses with the reason. */
  otherTypes?: string[];
  otherEndings?: string[];
  maxBytes: number;
}

export const claims = (format: BinaryFormat, contentType: string, path: string): boolean =>
  [format.type, ...(format.otherTypes ?? [])].includes(mediaTypeOf(contentType)) ||
  [format.ending, ...(format.otherEndings ?? [])].some((ending) => path.toLowerCase().endsWith(ending));
