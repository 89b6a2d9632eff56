import type { Job } from '../../engine/read/converter-pool.ts';
import { answer } from '../../engine/read/converter-worker.ts';

addEventListener('message', ({ data }: MessageEvent<Job>) => answer(data, (reply) => postMessage(reply)));
