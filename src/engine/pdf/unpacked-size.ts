// pdf.js unpacks a stream whole and has no limit, so a file's streams are measured before it gets them.
import { joinBytes } from '../base/bytes.ts';
import { ExtractionError } from '../base/errors.ts';
import { inMebibytes, LIMITS } from '../base/limits.ts';

/** Deflate gives at most a thousand bytes for one, so this many can be unpacked at once. */
const PIECE = 4096;
const FILTER = /(?<=\/)(?:ASCII85|A85|ASCIIHex|AHx|LZW|RunLength|RL|Flate|Fl)(?=(?:Decode)?\b)/g;
/** Pictures and attached files are never unpacked. */
const UNREAD = /\/Subtype\s*\/Image\b|\/Type\s*\/EmbeddedFile\b/;

const latin1 = new TextDecoder('latin1');

function* streamsOf(bytes: Uint8Array): Generator<{ dictionary: string; data: Uint8Array }> {
  const text = latin1.decode(bytes);
  const opening = />>\s*stream[ \t]*(?:\r\n|\r|\n)?/g;
  for (let match, from = 0; (match = opening.exec(text));) {
    const start = opening.lastIndex;
    const found = text.indexOf('endstream', start);
    opening.lastIndex = found < 0 ? text.length : found;
    const before = text.slice(from, match.index);
    from = opening.lastIndex;
    yield { dictionary: before.slice(before.lastIndexOf('endobj') + 1), data: bytes.subarray(start, from) };
  }
}

/** A filter may also be named in another object, and is then nearly always Flate. */
const filtersOf = (dictionary: string): string[] =>
  dictionary.match(FILTER) ?? (dictionary.includes('/Filter') ? ['Flate'] : []);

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

const fromHex = (data: Uint8Array): Uint8Array =>
  Uint8Array.from(
    latin1
      .decode(data)
      .replace(/[^\da-f]/gi, '')
      .match(/../g) ?? [],
    (pair) => parseInt(pair, 16),
  );

/** Each code stands for an earlier string and one byte more, so the lengths are enough. */
function lzwSize(data: Uint8Array): number {
  const [CLEAR, END, MOST_CODES] = [256, 257, 4096];
  const lengths = new Uint16Array(MOST_CODES).fill(1);
  let [size, next, last, held, bits] = [0, END + 1, 0, 0, 0];
  for (const byte of data) {
    [held, bits] = [((held << 8) | byte) & 0xffffff, bits + 8];
    const width = Math.min(12, 32 - Math.clz32(next + 1));
    if (bits < width) continue;
    const code = (held >> (bits -= width)) & ((1 << width) - 1);
    if (code === END) break;
    if (code === CLEAR) [next, last] = [END + 1, 0];
    else {
      if (last && next < MOST_CODES) lengths[next++] = last + 1;
      size += last = lengths[code]!;
    }
  }
  return size;
}

/** A count below 128 is followed by as many bytes and one more, and one above it by a byte to repeat. */
function runLengthSize(data: Uint8Array): number {
  let size = 0;
  for (let at = 0; at < data.length && data[at] !== 128; at += data[at]! < 128 ? data[at]! + 2 : 2)
    size += data[at]! < 128 ? data[at]! + 1 : 257 - data[at]!;
  return size;
}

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
    let layer = data;
    for (const filter of filtersOf(dictionary)) {
      if (filter === 'ASCII85' || filter === 'A85') layer = fromAscii85(layer);
      else if (filter === 'ASCIIHex' || filter === 'AHx') layer = fromHex(layer);
      else if (filter === 'LZW') size += lzwSize(layer);
      else if (filter === 'RunLength' || filter === 'RL') size += runLengthSize(layer);
      else size += (layer = joinBytes(await inflated(layer, limit - size))).length;
      if (size > limit)
        throw new ExtractionError(
          'too-large',
          `The PDF unpacks to more than ${inMebibytes(limit)}, the limit for a file of its size`,
        );
    }
  }
}
