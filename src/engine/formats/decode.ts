import { analyse } from 'chardet';
import type { Resource } from '../model/converted-page.ts';

const PRESCAN_BYTES = 16 * 1024;
const SAMPLE_BYTES = 16 * 1024;
const CHARSET = /charset\s*=\s*["']?\s*([\w:.-]+)/i;

function decode(bytes: Uint8Array, encoding: string): string {
  const decoder = new TextDecoder(encoding);
  if (encoding === 'utf-8') return decoder.decode(bytes);
  // Unless it streams, Node reads windows-1252 as ISO-8859-1 and loses curly quotes and the euro sign.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

function encodingOf(label: string | undefined): string | undefined {
  try {
    return label && new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

function fromByteOrderMark([a, b, c]: Uint8Array): string | undefined {
  if (a === 0xef && b === 0xbb && c === 0xbf) return 'utf-8';
  if (a === 0xff && b === 0xfe) return 'utf-16le';
  return a === 0xfe && b === 0xff ? 'utf-16be' : undefined;
}

/** UTF-16 without its mark shows in text that is mostly ASCII: every other byte is zero. */
function fromZeroBytes(bytes: Uint8Array): string | undefined {
  const head = bytes.subarray(0, 512);
  const zeros = [0, 0];
  head.forEach((byte, at) => byte || zeros[at % 2]!++);
  const [even, odd] = zeros as [number, number];
  if (Math.max(even, odd) <= head.length / 4 || Math.min(even, odd) > head.length / 50) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function fromMarkup(bytes: Uint8Array): string | undefined {
  const head = decode(bytes.subarray(0, PRESCAN_BYTES), 'windows-1252').replace(/<!--[^]*?(?:-->|$)/g, '');
  if (!/^\s*</.test(head)) return undefined;
  for (const [tag] of head.matchAll(/<meta[\s/][^<>]*>/gi)) {
    const encoding = !/\sname\s*=/i.test(tag) && encodingOf(CHARSET.exec(tag)?.[1]);
    if (encoding) return encoding;
  }
  return encodingOf(/^\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)/.exec(head)?.[1]);
}

const count = (text: string, pattern: RegExp) => text.length - text.replace(pattern, '').length;
const faults = (text: string) => (text.includes('\ufffd') ? count(text, /\ufffd/g) : 0);
/** A few damaged characters, as in a page that was cut off, do not disprove an encoding. */
const isSound = (text: string) => !faults(text) || faults(text) * 4 <= count(text, /[\u0080-\ufffc]/g);

function guess(bytes: Uint8Array): string {
  const first = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 200);
  const sample = bytes.subarray(first, first + SAMPLE_BYTES);
  const western = decode(bytes, 'windows-1252');
  // Western text has its accented letters one at a time; other scripts come in runs.
  if (count(western, /[^\0-\x7f]{3,}/g) * 4 < count(western, /[^\0-\x7f]/g)) {
    const best = analyse(sample)[0];
    const encoding = best && best.confidence > 30 && encodingOf(best.name);
    return encoding && /^(?:iso-8859-2|windows-125[04]|shift_jis|big5)$/.test(encoding) ? encoding : 'windows-1252';
  }
  const candidates = analyse(sample).map(({ name }) => encodingOf(name));
  return candidates.find((name) => name && !name.startsWith('utf') && isSound(decode(bytes, name))) ?? 'windows-1252';
}

/** The body as text: by its byte order mark, header or markup, unless the bytes plainly say otherwise. */
export function decodeText({ bytes, contentType }: Resource): string {
  const marked = fromByteOrderMark(bytes) ?? fromZeroBytes(bytes);
  if (marked) return decode(bytes, marked);

  const header = encodingOf(CHARSET.exec(contentType)?.[1]);
  const utf8 = decode(bytes, 'utf-8');
  if (header?.startsWith('utf-16') && bytes.includes(0)) return decode(bytes, header);
  // Other encodings hardly ever make valid UTF-8 by chance, while servers often mislabel UTF-8.
  if (!faults(utf8) && !utf8.includes('\x1b$')) return utf8;

  const declared = [header, fromMarkup(bytes)].filter((name): name is string => !!name && !name.startsWith('utf-16'));
  // Servers add Latin-1 by default, and it accepts any bytes, so the page's own word counts for more.
  if (header === 'windows-1252' && declared[1] !== 'utf-8') declared.reverse();
  for (const encoding of declared) {
    const text = decode(bytes, encoding);
    if (isSound(text)) return text;
  }
  return isSound(utf8) ? utf8 : decode(bytes, guess(bytes));
}
