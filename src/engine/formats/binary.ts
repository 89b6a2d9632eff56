// What is known of content that is not text.
import { toText } from '../base/bytes.ts';
import { isBinaryType, mediaTypeOf } from '../base/media-type.ts';
import type { Resource } from '../model/converted-page.ts';

const BINARY_ENDING =
  /\.(png|jpe?g|gif|webp|avif|svg|ico|bmp|tiff?|woff2?|ttf|otf|eot|pdf|epub|zip|gz|tgz|bz2|xz|zst|7z|rar|tar|jar|whl|deb|rpm|dmg|exe|msi|iso|apk|wasm|mp[34]|m4[av]|mov|avi|webm|ogg|wav|doc[xm]?|xls[xmb]?|ppt[xm]?|ppsx)$/i;

const COMPOUND_FILE = '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1';

const SIGNATURES: [start: string, name: string][] = [
  ['%PDF-', 'a PDF'],
  ['%!PS', 'a PostScript file'],
  ['PK\x03\x04', 'a zip archive or an office document'],
  [COMPOUND_FILE, 'an encrypted or old binary Office file'],
  ['\x1f\x8b', 'a gzip archive'],
  ['\x89PNG', 'an image'],
  ['\xff\xd8\xff', 'an image'],
  ['GIF87a', 'an image'],
  ['GIF89a', 'an image'],
];

export const hasBinaryEnding = (path: string): boolean => BINARY_ENDING.test(path);

/** The container of Office's old formats. */
export const isCompoundFile = (bytes: Uint8Array): boolean =>
  String.fromCharCode(...bytes.subarray(0, 8)) === COMPOUND_FILE;

/** A page that a browser has saved with its pictures, as one MIME message. */
export const isWebArchive = (bytes: Uint8Array): boolean =>
  /^\ufeff?(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*)+content-type:\s*multipart\/related/i.test(
    toText(bytes.subarray(0, 4096)),
  );

/** Text has the odd control character; binary data has one in every ten bytes or so. */
export function looksBinary(text: string): boolean {
  const head = text.slice(0, 2048);
  // eslint-disable-next-line no-control-regex
  const controls = head.match(/[\0-\x07\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  return controls > head.length / 30 && !/^\s*<[!a-z]/i.test(head);
}

/** What a response is, in words, where its type or its first bytes show that it is not text. */
export function describeBinary({ bytes, contentType }: Resource): string | undefined {
  const type = mediaTypeOf(contentType);
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  const name = SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
  if (!isBinaryType(type)) return name;
  return name ? `${name} (${type})` : `of type ${type}`;
}
