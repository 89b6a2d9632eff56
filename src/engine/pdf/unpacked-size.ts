// pdf.js unpacks a stream whole and has no limit, so a file's streams are measured before it gets them.
import { joinBytes } from '../base/bytes.ts';
import { ExtractionError } from '../base/errors.ts';
import { inMebibytes, LIMITS } from '../base/limits.ts';

const LONGEST_DICTIONARY = 1024;
/** Deflate gives at most a thousand bytes for one, so this many can be unpacked at once. */
const PIECE = 4096;
const MOST_LAYERS = 4;
/** Pictures and attached files are never unpacked. */
const UNREAD = /\/Subtype\s*\/Image\b|\/Type\s*\/EmbeddedFile\b/;

const latin1 = new TextDecoder('latin1');

function* streamsOf(bytes: Uint8Array): Generator<{ dictionary: string; data: Uint8Array }> {
  const text = latin1.decode(bytes);
  const opening = />>\s*stream[ \t]*(?:\r\n|\r|\n)?/g;
  for (let match; (match = opening.exec(text));) {
    const start = opening.lastIndex;
    const found = text.indexOf('endstream', start);
    opening.lastIndex = found < 0 ? text.length : found;
    const before = text.slice(Math.max(0, match.index - LONGEST_DICTIONARY), match.index);
    yield { dictionary: before.slice(before.lastIndexOf(' obj') + 1), data: bytes.subarray(start, opening.lastIndex) };
  }
}

function fromAscii85(data: Uint8Array): Uint8Array {
  const digits = data.filter((byte) => byte >= 33 && byte <= 122);
  const view = new DataView(new ArrayBuffer(digits.length * 4));
  let length = 0;
  for (let at = 0; at < digits.length; length += 4) {
    // "z" stands for four zeros.
    if (digits[at] === 122) at++;
    else
      view.setUint32(
        length,
        digits.subarray(at, (at += 5)).reduce((sum, digit) => sum * 85 + digit - 33, 0),
      );
  }
  return new Uint8Array(view.buffer, 0, length);
}

const isDeflated = ([method = 0, flags = 0]: Uint8Array) => method % 16 === 8 && (method * 256 + flags) % 31 === 0;

/** What the data unpacks to, as far as it is sound. It stops once that is more than `most` bytes. */
async function inflated(data: Uint8Array, most: number): Promise<Uint8Array[]> {
  const { readable, writable } = new DecompressionStream('deflate');
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const feed = async () => {
    for (let at = 0; at < data.length; at += PIECE) await writer.write(data.slice(at, at + PIECE));
    await writer.close();
  };
  // Damage is for pdf.js to judge.
  const ignore = () => undefined;
  feed().catch(ignore);
  const chunks: Uint8Array[] = [];
  for (let size = 0; size <= most; size += chunks.at(-1)!.length) {
    const chunk = (await reader.read().catch(ignore))?.value;
    if (!chunk) break;
    chunks.push(chunk);
  }
  await reader.cancel().catch(ignore);
  return chunks;
}

export async function checkUnpackedSize(bytes: Uint8Array): Promise<void> {
  const limit = LIMITS.pdfUnpackedBytes + bytes.length * LIMITS.pdfUnpackedTimes;
  let size = 0;
  for (const { dictionary, data } of streamsOf(bytes)) {
    if (UNREAD.test(dictionary)) continue;
    let layer = /\/(ASCII85Decode|A85)\b/.test(dictionary) ? fromAscii85(data) : data;
    for (let depth = 0; depth < MOST_LAYERS && isDeflated(layer); depth++) {
      const chunks = await inflated(layer, limit - size);
      size += chunks.reduce((sum, { length }) => sum + length, 0);
      if (size > limit)
        throw new ExtractionError(
          'too-large',
          `The PDF unpacks to more than ${inMebibytes(limit)}, the limit for a file of its size`,
        );
      layer = joinBytes(chunks);
    }
  }
}
