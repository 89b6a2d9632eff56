import { joinBytes } from '../base/bytes.ts';
import { FetchError } from '../base/errors.ts';
import { inMebibytes } from '../base/limits.ts';

export const tooLarge = (maxBytes: number): FetchError =>
  new FetchError('too-large', `The response is larger than the limit of ${inMebibytes(maxBytes)}`);

/** Reads a stream whole. Gives up as soon as it passes `maxBytes`, or `checkStart` throws at its first chunk. */
export async function readBody(
  stream: ReadableStream<Uint8Array>,
  maxBytes: number,
  checkStart?: (chunk: Uint8Array) => void,
): Promise<Uint8Array> {
  const reader = stream.getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      if (!chunks.length) checkStart?.(next.value);
      length += next.value.length;
      if (length > maxBytes) throw tooLarge(maxBytes);
      chunks.push(next.value);
    }
  } catch (error) {
    void reader.cancel().catch(() => undefined);
    throw error;
  }
  return joinBytes(chunks);
}
