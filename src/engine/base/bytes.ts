const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const toBytes = (text: string): Uint8Array => encoder.encode(text);
export const toText = (bytes: Uint8Array): string => decoder.decode(bytes);

/** Enough of a body's start, as text, to tell what it is. */
export const headOf = (bytes: Uint8Array): string => toText(bytes.subarray(0, 1024));

export function joinBytes(chunks: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return bytes;
}

export function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  let at = 0;
  if (a.length === b.length) while (at < a.length && a[at] === b[at]) at++;
  return a.length === b.length && at === a.length;
}

const [CR, LF] = [13, 10];

/** git may check a file out with Windows line endings. */
export const withUnixEndings = (bytes: Uint8Array): Uint8Array =>
  bytes.includes(CR) ? bytes.filter((byte, at) => byte !== CR || bytes[at + 1] !== LF) : bytes;
