import { toText } from './bytes.ts';
import { tryOr } from './try-or.ts';

const MARK = { entry: 0x02014b50, end: 0x06054b50, zip64Locator: 0x07064b50 };
const LENGTH = { entry: 46, end: 22, zip64Locator: 20, longestComment: 0xffff };

export const beginsAsZip = (bytes: Uint8Array): boolean => toText(bytes.subarray(0, 4)) === 'PK\x03\x04';

function readDirectory(bytes: Uint8Array): Map<string, number> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [short, long] = [(at: number) => view.getUint16(at, true), (at: number) => view.getUint32(at, true)];
  const checksums = new Map<string, number>();
  let end = bytes.length - LENGTH.end;
  while (long(end) !== MARK.end) if (bytes.length - --end > LENGTH.end + LENGTH.longestComment) return checksums;
  const locator = end - LENGTH.zip64Locator;
  let at = long(locator) === MARK.zip64Locator ? long(long(locator + 8) + 48) : long(end + 16);
  while (long(at) === MARK.entry) {
    const nameEnd = at + LENGTH.entry + short(at + 28);
    checksums.set(toText(bytes.subarray(at + LENGTH.entry, nameEnd)), long(at + 16));
    at = nameEnd + short(at + 30) + short(at + 32);
  }
  return checksums;
}

/**
 * The names in a zip archive, each with its CRC-32. Empty for anything else, and for an archive that is cut off.
 * It needs no library, so a file can be recognised before its converter is loaded.
 */
export const zipDirectory = (bytes: Uint8Array): Map<string, number> =>
  (beginsAsZip(bytes) && tryOr(() => readDirectory(bytes), undefined)) || new Map();
