import JSZip from 'jszip';
import type { CorpusFile } from './files.ts';

/** jszip writes no ZIP64, and past 65,535 entries or 4 GiB it makes a broken archive without a word. */
const PART_LIMITS = { entries: 65_000, bytes: 2 ** 30 };
const BATCH_BYTES = 4 * 2 ** 20;
const DEFLATE = { compression: 'DEFLATE', compressionOptions: { level: 3 } } as const;

/**
 * jszip holds each file as it is given until the archive is written, but copies one that it loaded from another
 * archive without inflating it. So files are compressed in small batches, and memory holds only the compressed form.
 */
function archive() {
  const whole = new JSZip();
  let batch = new JSZip();
  let batchBytes = 0;
  const size = { entries: 0, bytes: 0 };

  async function flush() {
    await whole.loadAsync(await batch.generateAsync({ type: 'uint8array', ...DEFLATE }));
    [batch, batchBytes] = [new JSZip(), 0];
  }

  return {
    size,
    async add({ path, bytes }: CorpusFile) {
      batch.file(path, bytes, { createFolders: false });
      size.entries++;
      size.bytes += bytes.length;
      batchBytes += bytes.length;
      if (batchBytes >= BATCH_BYTES) await flush();
    },
    async finish(): Promise<Blob> {
      await flush();
      return whole.generateAsync({ type: 'blob', ...DEFLATE });
    },
  };
}

/** One archive, or several when the files do not fit in one. Each holds the same top folder. */
export async function zipFiles(
  folder: string,
  files: AsyncIterable<CorpusFile>,
  limits = PART_LIMITS,
): Promise<Blob[]> {
  const parts: Blob[] = [];
  let part = archive();
  for await (const { path, bytes } of files) {
    if (part.size.entries >= limits.entries || part.size.bytes >= limits.bytes) {
      parts.push(await part.finish());
      part = archive();
    }
    await part.add({ path: `${folder}/${path}`, bytes });
  }
  return [...parts, await part.finish()];
}
