import { fileURLToPath } from 'node:url';
import { parentPort } from 'node:worker_threads';
import { jobHandler } from '../../src/engine/read/converter-worker.ts';

const characterMaps = `${fileURLToPath(new URL('./cmaps', import.meta.url))}/`;

parentPort!.on(
  'message',
  jobHandler((reply) => parentPort!.postMessage(reply), characterMaps),
);
