import { toText } from '../base/bytes.ts';
import { sha256 } from '../base/hash.ts';
import { LIMITS } from '../base/limits.ts';
import { writeDestination } from '../markdown/write/destination.ts';
import { fileNameOf } from '../url/web-url.ts';
import type { Format } from './format.ts';

const TYPE = 'application/pdf';

export const isPdf = (bytes: Uint8Array): boolean => toText(bytes.subarray(0, 1024)).includes('%PDF-');

/** Keeps the PDF, with a page that leads to it. That page holds the PDF's hash, so it changes when the PDF does. */
export const pdfFormat: Format = {
  name: 'pdf',
  revision: 1,
  binary: { type: TYPE, ending: '.pdf', maxBytes: LIMITS.pdfBytes },
  isOptional: true,
  accepts: ({ bytes }) => isPdf(bytes),
  async convert({ bytes, url = '' }) {
    const { titleLine, verbatimPage } = await import('./verbatim.ts');
    const title = fileNameOf(url).replace(/\s+/g, ' ');
    const link = `[PDF](${writeDestination(url)}) of ${bytes.length} bytes, with SHA-256 \`${await sha256(bytes)}\`.`;
    return { ...verbatimPage(title, `${titleLine(title).trimEnd()}\n\n${link}\n`), originalType: TYPE };
  },
};
