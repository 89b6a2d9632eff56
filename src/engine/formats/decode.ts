// eslint-disable-next-line @typescript-eslint/triple-slash-reference
/// <reference path="./html-encoding-sniffer.d.ts" />
import { legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import sniffEncoding from 'html-encoding-sniffer';
import { isHtmlType, mediaTypeOf } from '../base/media-type.ts';
import type { Resource } from '../model/converted-page.ts';

function encodingOf({ bytes, contentType }: Resource): string {
  return sniffEncoding(bytes, {
    transportLayerEncodingLabel: /charset\s*=\s*["']?([^"';,\s]+)/i.exec(contentType)?.[1],
    defaultEncoding: 'UTF-8',
    // Outside HTML, a `<meta charset>` is only an example.
    xml: !/^(|application\/octet-stream)$/.test(mediaTypeOf(contentType)) && !isHtmlType(contentType),
  });
}

/** The body as text, by the HTML standard: its byte order mark, its header, its `<meta>`, or else UTF-8. */
export const decodeText = (resource: Resource): string => legacyHookDecode(resource.bytes, encodingOf(resource));

/** A warning when `text` has lost bytes of `resource`. A page may also hold the replacement character on purpose. */
export function decodingWarning(resource: Resource, text: string): string | undefined {
  if (!text.includes('\ufffd')) return undefined;
  const encoding = encodingOf(resource);
  try {
    return void new TextDecoder(encoding, { fatal: true }).decode(resource.bytes);
  } catch {
    return `Some bytes are not valid ${encoding}, and show as \ufffd.`;
  }
}
