import { unpackError } from '../../engine/base/errors.ts';
import { download } from '../dom/download.ts';
import type { ZipMessage, ZipOrder } from './zip-worker.ts';
import type { CorpusSummary } from '../summary.ts';

/** Downloads the corpus as it stands, also in mid-run, or else as the run with this number left it. */
export async function downloadZip(
  summary: CorpusSummary,
  onPercent?: (percent: number) => void,
  run?: number,
): Promise<void> {
  const worker = new Worker(new URL('./zip-worker.ts', import.meta.url), { type: 'module' });
  const { name, parts } = await new Promise<{ name: string; parts: Blob[] }>((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(`The zip could not be made: ${event.message}`));
    worker.onmessage = ({ data }: MessageEvent<ZipMessage>) => {
      if ('percent' in data) onPercent?.(data.percent);
      else if ('error' in data) reject(unpackError(data.error));
      else resolve(data);
    };
    worker.postMessage({ summary, run } satisfies ZipOrder);
  }).finally(() => worker.terminate());
  parts.forEach((part, index) =>
    download(parts.length > 1 ? `${name}-${index + 1}-of-${parts.length}.zip` : `${name}.zip`, part),
  );
}
