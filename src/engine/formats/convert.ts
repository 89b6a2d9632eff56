import { UnsupportedContentError } from '../base/errors.ts';
import { sha256 } from '../base/hash.ts';
import { mediaTypeOf } from '../base/media-type.ts';
import type { ConvertedPage, ConvertOptions, Resource } from '../model/converted-page.ts';
import { describeBinary, isWebArchive } from './binary.ts';
import { decodingWarning } from './decode.ts';
import { digestOf } from './digest.ts';
import type { Format, Input } from './format.ts';
import { documentFormats, formatsInUse, inputOf, stampOf } from './index.ts';

function refusalOf(input: Input): UnsupportedContentError {
  if (isWebArchive(input.bytes))
    return new UnsupportedContentError(
      'The content is a web archive (MHTML), which Offprint does not read. Save the page as HTML, or with the extension.',
    );
  const type = mediaTypeOf(input.contentType).replace(/[^!-~]/g, '');
  const claimed = documentFormats().find(({ binary }) => binary.type === type);
  if (claimed && !claimed.hasSignature(input.bytes))
    return new UnsupportedContentError(
      `It is labelled as a ${claimed.label}, but ${input.bytes.length ? 'holds something else' : 'is empty'}.`,
    );
  const what = describeBinary(input) ?? (input.text === undefined ? 'binary data' : `of type ${type}`);
  const known = ['HTML', ...documentFormats().map(({ label }) => `${label}s`), 'Markdown'].join(', ');
  return new UnsupportedContentError(`The content is ${what}. Offprint converts ${known} and other text.`);
}

async function finish(converted: ConvertedPage, format: Format, input: Input, options: ConvertOptions) {
  const { text } = input;
  let page = converted;
  if (text !== undefined && !('binary' in format)) {
    if (options.filePath) page = (await import('./verbatim.ts')).asRepositoryFile(page, text, options);
    const warning = decodingWarning(input, text);
    if (warning) page.warnings.push(warning);
  }
  if (options.findsSecrets) {
    const { findCredentials } = await import('./secrets.ts');
    page.credentials = await findCredentials([page, ...(page.parts ?? [])].map((one) => one.markdown).join('\n'));
  }
  page = { ...page, convertedBy: stampOf(format) };
  if (!options.digests) return page;
  const [digest, bodySha256] = await Promise.all([digestOf(page), sha256(input.bytes)]);
  return { ...page, digest, bodySha256 };
}

/** Converts a response of any type that has a Markdown form. Throws an UnsupportedContentError for the rest. */
export async function convertResource(resource: Resource, options: ConvertOptions): Promise<ConvertedPage> {
  const input = inputOf(resource, options.url);
  for (const format of formatsInUse(!options.skipsOptional)) {
    const page = format.accepts(input) && (await format.convert(input, options));
    if (page) return page.needs ? page : finish(page, format, input, options);
  }
  throw refusalOf(input);
}
