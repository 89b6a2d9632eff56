import type { Job } from '../../engine/read/converter-pool.ts';
import { jobHandler } from '../../engine/read/converter-worker.ts';

const handle = jobHandler((reply) => postMessage(reply), new URL('/cmaps/', location.href).href);
addEventListener('message', ({ data }: MessageEvent<Job>) => handle(data));
