import { parentPort } from 'node:worker_threads';
import { jobHandler } from '../../src/engine/read/converter-worker.ts';

parentPort!.on(
  'message',
  jobHandler((reply) => parentPort!.postMessage(reply)),
);
