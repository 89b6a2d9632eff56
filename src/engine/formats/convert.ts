import { UnsupportedContentError } from '../base/errors.ts';
import { mediaTypeOf } from '../base/media-type.ts';
import type { ConvertedPage, ConvertOptions, Resource } from '../model/converted-page.ts';
import { describeBinary, isWebArchive } from './binary.ts';
import { decodingWarning } from './decode.ts';
import type { Convert, Format, Input } from './format.ts';
import { fromHtml, htmlFormat } from './html.ts';
import { formatsInUse, inputOf, stampOf } from './index.ts';
import { apiViewerFormat, fromApiViewer, fromOpenApi, openapiFormat } from './openapi.ts';
import { fromPdf, isPdf, pdfFormat } from './pdf.ts';
import { fromText, textFormat } from './text.ts';

export const CONVERTERS = new Map<Format, Convert>([
  [pdfFormat, fromPdf],
  [apiViewerFormat, fromApiViewer],
  [htmlFormat, fromHtml],
  [openapiFormat, fromOpenApi],
  [textFormat, fromText],
]);

function refusalOf(input: Input): UnsupportedContentError {
  if (isWebArchive(input.bytes))
    return new UnsupportedContentError(
      'The content is a web archive (MHTML), which Offprint does not read. Save the page as HTML, or with the extension.',
    );
  const type = mediaTypeOf(input.contentType).replace(/[^!-~]/g, '');
  if (type === pdfFormat.binary!.type && !isPdf(input.bytes))
    return new UnsupportedContentError(
      `It is labelled as a PDF, but ${input.bytes.length ? 'holds something else' : 'is empty'}.`,
    );
  const what = describeBinary(input) ?? (input.text === undefined ? 'binary data' : `of type ${type}`);
  return new UnsupportedContentError(`The content is ${what}. Offprint converts HTML, PDF, Markdown and other text.`);
}

async function finish(converted: ConvertedPage, format: Format, input: Input, options: ConvertOptions) {
  const { text } = input;
  let page = converted;
  if (text !== undefined && !format.binary) {
    if (options.filePath) page = (await import('./verbatim.ts')).asRepositoryFile(page, text, options);
    const warning = decodingWarning(input, text);
    if (warning) page.warnings.push(warning);
  }
  if (options.findsSecrets) {
    const { findSecrets } = await import('./secrets.ts');
    for (const one of [page, ...(page.parts ?? [])]) one.secrets = await findSecrets(one.markdown);
  }
  return { ...page, convertedBy: stampOf(format) };
}

/** Converts a response of any type that has a Markdown form. Throws an UnsupportedContentError for the rest. */
export async function convertResource(resource: Resource, options: ConvertOptions): Promise<ConvertedPage> {
  const input = inputOf(resource, options.url);
  for (const format of formatsInUse(!options.skipsOptional)) {
    const page = format.accepts(input) && (await CONVERTERS.get(format)!(input, options));
    if (page) return page.needs ? page : finish(page, format, input, options);
  }
  throw refusalOf(input);
}
