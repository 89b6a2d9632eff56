import { UnsupportedContentError } from '../base/errors.ts';
import { isBinaryType, mediaTypeOf } from '../base/media-type.ts';
import { convertHtml } from '../html/convert.ts';
import type { ConvertedPage, ConvertOptions, Resource } from '../model/converted-page.ts';
import { decodeText } from './decode.ts';
import { textKindOf } from './text-kind.ts';
import { convertVerbatim } from './verbatim.ts';

const SIGNATURES: [start: string, name: string][] = [
  ['%PDF-', 'a PDF'],
  ['%!PS', 'a PostScript file'],
  ['PK\x03\x04', 'a zip archive or an office document'],
  ['\x1f\x8b', 'a gzip archive'],
  ['\x89PNG', 'an image'],
  ['\xff\xd8\xff', 'an image'],
  ['GIF87a', 'an image'],
  ['GIF89a', 'an image'],
];

const unsupported = (what: string) =>
  new UnsupportedContentError(`The content is ${what}. Offprint converts HTML, Markdown and other text.`);

/** Text has the odd control character; binary data has one in every ten bytes or so. */
function looksBinary(text: string): boolean {
  const head = text.slice(0, 2048);
  // eslint-disable-next-line no-control-regex
  const controls = head.match(/[\0-\x07\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  return controls > head.length / 30 && !/^\s*<[!a-z]/i.test(head);
}

/** Converts a response of any type that has a Markdown form. Throws an UnsupportedContentError for the rest. */
export function convertResource(resource: Resource, options: ConvertOptions): ConvertedPage {
  const type = mediaTypeOf(resource.contentType);
  const start = String.fromCharCode(...resource.bytes.subarray(0, 8));
  const format = SIGNATURES.find(([signature]) => start.startsWith(signature));
  if (isBinaryType(type)) throw unsupported(format ? `${format[1]} (${type})` : `of type ${type}`);
  if (format) throw unsupported(format[1]);

  const text = decodeText(resource);
  if (looksBinary(text)) throw unsupported('binary data');
  const kind = textKindOf(text, type, options.url);
  if (!kind) throw unsupported(`of type ${type.replace(/[^!-~]/g, '')}`);
  return kind.kind === 'html' ? convertHtml(text, options) : convertVerbatim(text, kind, options);
}
