// Converts the PDFs that tests write.
import { convertResource } from '../../src/engine/formats/convert.ts';
import { FULL, linesAt, pdfOf } from './pdf.js';

export const convert = (bytes, options) =>
  convertResource({ bytes, contentType: 'application/pdf' }, { url: 'https://a.test/kiln.pdf', ...options });

/** Gives the page its usual size of text, and its width. */
export const FILLER = linesAt(72, 600, [FULL, FULL, 'of them.']);

export async function bodyOf(items, options) {
  const { markdown } = await convert(pdfOf([[...items, FILLER]], options));
  return markdown.replace(/^# kiln.pdf\n\n/, '').replace(`\n\n${FULL} ${FULL} of them.\n`, '');
}
