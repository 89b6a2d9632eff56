import { type BinaryFormat, claims, mediaTypeOf } from '../base/media-type.ts';
import type { Resource, Strategy } from '../model/converted-page.ts';
import { describeBinary, hasBinaryEnding, isWebArchive, looksBinary } from './binary.ts';
import { decodeText } from './decode.ts';
import type { DocumentFormat, Format, Input } from './format.ts';
import { htmlFormat } from './html.ts';
import { notebookFormat } from './notebook.ts';
import { apiViewerFormat, openapiFormat } from './openapi.ts';
import { pdfFormat } from './pdf.ts';
import { slidesFormat } from './slides.ts';
import { textKindOf } from './text-kind.ts';
import { textFormat } from './text.ts';
import { wordFormat } from './word.ts';
import { workbookFormat } from './workbook.ts';

/** The first that accepts a response converts it. */
export const FORMATS: (Format | DocumentFormat)[] = [
  pdfFormat,
  wordFormat,
  slidesFormat,
  workbookFormat,
  notebookFormat,
  apiViewerFormat,
  htmlFormat,
  openapiFormat,
  textFormat,
];

export const stampOf = ({ name, revision }: Format): string => `${name} ${revision}`;

/** Whether a page that was converted so would come out the same today. */
export const isCurrentRevision = (convertedBy: string | undefined): boolean =>
  FORMATS.some((format) => stampOf(format) === convertedBy);

export const formatsInUse = (withOptional = false): Format[] =>
  FORMATS.filter((format) => withOptional || !('flag' in format));

export const documentFormats = (withOptional = true): DocumentFormat[] =>
  formatsInUse(withOptional).filter((format): format is DocumentFormat => 'binary' in format);

export const binaryFormats = (withOptional = false): BinaryFormat[] =>
  documentFormats(withOptional).map(({ binary }) => binary);

/** The document format that an address or a file's name ends in. */
export function documentNamed(address: string): DocumentFormat | undefined {
  const path = address.replace(/[?#].*/s, '');
  return documentFormats().find(({ binary }) => claims(binary, '', path));
}

export const documentIn = (bytes: Uint8Array): DocumentFormat | undefined =>
  documentFormats().find((format) => format.hasSignature(bytes));

/** The document format that a page was converted from. */
export const documentOf = ({ strategy }: { strategy: Strategy }): DocumentFormat | undefined =>
  FORMATS.find((format): format is DocumentFormat => format.name === strategy && 'binary' in format);

export const isWholeManual = ({ strategy }: { strategy: Strategy }): boolean =>
  FORMATS.some(({ name, isManual }) => isManual && name === strategy);

export const isApiDescription = (resource: Resource): boolean => openapiFormat.accepts(inputOf(resource, undefined));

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
