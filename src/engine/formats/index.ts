import { type BinaryFormat, claims, mediaTypeOf } from '../base/media-type.ts';
import type { Resource } from '../model/converted-page.ts';
import { describeBinary, hasBinaryEnding, isWebArchive, looksBinary } from './binary.ts';
import { decodeText } from './decode.ts';
import type { Format, Input } from './format.ts';
import { htmlFormat } from './html.ts';
import { apiViewerFormat, openapiFormat } from './openapi.ts';
import { pdfFormat } from './pdf.ts';
import { textKindOf } from './text-kind.ts';
import { textFormat } from './text.ts';

/** The first that accepts a response converts it, by its entry in `CONVERTERS`. */
export const FORMATS: Format[] = [pdfFormat, apiViewerFormat, htmlFormat, openapiFormat, textFormat];

export const stampOf = ({ name, revision }: Format): string => `${name} ${revision}`;

/** Whether a page that was converted so would come out the same today. */
export const isCurrentRevision = (convertedBy: string | undefined): boolean =>
  FORMATS.some((format) => stampOf(format) === convertedBy);

export const formatsInUse = (withOptional = false): Format[] =>
  FORMATS.filter(({ isOptional }) => withOptional || !isOptional);

export const binaryFormats = (withOptional?: boolean): BinaryFormat[] =>
  formatsInUse(withOptional).flatMap(({ binary }) => binary ?? []);

/** Whether a path names a file that no format in use converts. */
export const namesBinaryFile = (path: string, withOptional?: boolean): boolean =>
  hasBinaryEnding(path) && !binaryFormats(withOptional).some((binary) => claims(binary, '', path));

export function inputOf(resource: Resource, url: string | undefined): Input {
  const decoded = describeBinary(resource) || isWebArchive(resource.bytes) ? undefined : decodeText(resource);
  const text = decoded === undefined || looksBinary(decoded) ? undefined : decoded;
  const kind = text === undefined ? undefined : textKindOf(text, mediaTypeOf(resource.contentType), url);
  return { ...resource, url, text, kind };
}

export function hasMarkdownForm(resource: Resource, url: string): boolean {
  const input = inputOf(resource, url);
  return formatsInUse().some((format) => format.accepts(input));
}
