import { UnsupportedContentError } from '../base/errors.ts';
import { type BinaryFormat, claims, mediaTypeOf } from '../base/media-type.ts';
import type { ConvertedPage, ConvertOptions, Resource } from '../model/converted-page.ts';
import { describeBinary, hasBinaryEnding, looksBinary } from './binary.ts';
import { decodeText, decodingWarning } from './decode.ts';
import type { Format, Input } from './format.ts';
import { htmlFormat } from './html.ts';
import { pdfFormat } from './pdf.ts';
import { textKindOf } from './text-kind.ts';
import { textFormat } from './text.ts';

/** The first that accepts a response converts it. */
export const FORMATS: Format[] = [pdfFormat, htmlFormat, textFormat];

const stampOf = ({ name, revision }: Format): string => `${name} ${revision}`;

/** Whether a page that was converted so would come out the same today. */
export const isCurrentRevision = (convertedBy: string | undefined): boolean =>
  FORMATS.some((format) => stampOf(format) === convertedBy);

const formatsInUse = (optional: string[] = []): Format[] =>
  FORMATS.filter(({ name, isOptional }) => !isOptional || optional.includes(name));

export const binaryFormats = (optional?: string[]): BinaryFormat[] =>
  formatsInUse(optional).flatMap(({ binary }) => binary ?? []);

/** Whether a path names a file that no format in use converts. */
export const namesBinaryFile = (path: string, optional?: string[]): boolean =>
  hasBinaryEnding(path) && !binaryFormats(optional).some((binary) => claims(binary, '', path));

function inputOf(resource: Resource, url: string | undefined): Input {
  const decoded = describeBinary(resource) ? undefined : decodeText(resource);
  const text = decoded === undefined || looksBinary(decoded) ? undefined : decoded;
  const kind = text === undefined ? undefined : textKindOf(text, mediaTypeOf(resource.contentType), url);
  return { ...resource, url, text, kind };
}

export function hasMarkdownForm(resource: Resource, url: string): boolean {
  const input = inputOf(resource, url);
  return formatsInUse().some((format) => format.accepts(input));
}

/** Converts a response of any type that has a Markdown form. Throws an UnsupportedContentError for the rest. */
export async function convertResource(resource: Resource, options: ConvertOptions): Promise<ConvertedPage> {
  const input = inputOf(resource, options.url);
  const { text } = input;
  const format = formatsInUse(options.formats).find((candidate) => candidate.accepts(input));
  if (!format) {
    const type = mediaTypeOf(resource.contentType);
    const what =
      describeBinary(resource) ?? (text === undefined ? 'binary data' : `of type ${type.replace(/[^!-~]/g, '')}`);
    throw new UnsupportedContentError(`The content is ${what}. Offprint converts HTML, Markdown and other text.`);
  }
  let page = await format.convert(input, options);
  if (text !== undefined && !format.binary) {
    if (options.filePath) page = (await import('./verbatim.ts')).asRepositoryFile(page, text, options);
    const warning = decodingWarning(resource, text);
    if (warning) page.warnings.push(warning);
  }
  if (options.findsSecrets) {
    const { findSecrets } = await import('./secrets.ts');
    for (const one of [page, ...(page.parts ?? [])]) one.secrets = await findSecrets(one.markdown);
  }
  return { ...page, convertedBy: stampOf(format) };
}

/** The pages of one file as a single text, for printing. */
export function withPartsJoined({ parts = [], ...page }: ConvertedPage): ConvertedPage {
  const all = [page, ...parts];
  return {
    ...page,
    markdown: all.map(({ markdown }) => markdown).join('\n'),
    tokens: all.reduce((sum, { tokens }) => sum + tokens, 0),
    links: all.flatMap(({ links }) => links),
    warnings: all.flatMap(({ warnings }) => warnings),
  };
}
