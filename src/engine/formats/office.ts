// What the formats of Word, PowerPoint and Excel have in common.
import { ExtractionError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { type BinaryFormat, claims } from '../base/media-type.ts';
import { beginsAsZip, zipDirectory } from '../base/zip-directory.ts';
import type { OfficeReader } from '../office/convert.ts';
import { fileNameOf } from '../url/web-url.ts';
import { isCompoundFile } from './binary.ts';
import type { DocumentFormat } from './format.ts';

interface OfficeKind extends Pick<DocumentFormat, 'name' | 'revision' | 'label'> {
  binary: Omit<BinaryFormat, 'maxBytes'>;
  /** The name of the part that only a file of this kind has. */
  mainPart: RegExp;
  load(): Promise<OfficeReader>;
}

/** Office wraps an encrypted file in the container of its old formats, whose table of names is in UTF-16. */
const isEncrypted = (bytes: Uint8Array): boolean =>
  new TextDecoder('utf-16le').decode(bytes).includes('EncryptedPackage');

export function officeFormat({ mainPart, load, ...kind }: OfficeKind): DocumentFormat {
  const binary = { ...kind.binary, maxBytes: LIMITS.officeBytes };
  const hasSignature = (bytes: Uint8Array) => [...zipDirectory(bytes).keys()].some((name) => mainPart.test(name));
  const isUnreadable = (bytes: Uint8Array) =>
    isCompoundFile(bytes) || (beginsAsZip(bytes) && !zipDirectory(bytes).size);
  return {
    ...kind,
    binary,
    flag: '--pdfs',
    isManual: true,
    hasSignature,
    // A file that only its name or its type shows to be one is taken too, so that the error can name the cause.
    accepts: ({ bytes, contentType, url }) =>
      hasSignature(bytes) || (claims(binary, contentType, fileNameOf(url)) && isUnreadable(bytes)),
    async convert({ bytes, url }, options) {
      if (isCompoundFile(bytes)) {
        const cause = isEncrypted(bytes)
          ? 'is encrypted. Save a copy without its password.'
          : `is in the old binary format of Office 97 to 2003. Save it as ${binary.ending}.`;
        throw new ExtractionError('unconvertible', `The ${kind.label} ${cause}`);
      }
      const [{ convertOffice }, { writtenPages }] = [
        await import('../office/convert.ts'),
        await import('./verbatim.ts'),
      ];
      const page = convertOffice(bytes, { label: kind.label, fileName: fileNameOf(url) }, await load());
      return writtenPages([page], kind.name, options);
    },
  };
}
