import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { ConverterPool, type Spawn } from '../../src/engine/read/converter-pool.ts';
import { clock } from '../clock.ts';

/** More room for young objects would save a little time, and each thread would keep it. */
const resourceLimits = { maxYoungGenerationSizeMb: 48, maxOldGenerationSizeMb: 2048 };

// The caller's own Node flags, such as --input-type, may not suit a worker.
const startWorker = () => new Worker(new URL('./convert-worker.js', import.meta.url), { execArgv: [], resourceLimits });

/** A worker's `error` can overtake its last replies, and so blame the wrong page. Only `exit` comes after them all. */
export const spawnWith =
  (start: () => Worker): Spawn =>
  (onReply, onCrash) => {
    let why = 'its thread ended';
    return start()
      .on('message', onReply)
      .on('error', (error) => (why = error.message))
      .on('exit', () => onCrash(why));
  };

export const converterThreads = (): ConverterPool =>
  new ConverterPool(spawnWith(startWorker), clock, availableParallelism());
