import { parentPort } from 'node:worker_threads';
import type { Job } from '../../src/engine/read/converter-pool.ts';
import { answer } from '../../src/engine/read/converter-worker.ts';

parentPort!.on('message', (job: Job) => answer(job, (reply) => parentPort!.postMessage(reply)));
