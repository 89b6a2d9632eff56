import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { clock } from '../../../native-host/clock.ts';
import { spawnWith } from '../../../native-host/converter/threads.ts';
import { ConverterPool } from '../../../src/engine/read/converter-pool.ts';
import { jobHandler } from '../../../src/engine/read/converter-worker.ts';

// A thread that does what the job's address says.
const WORKER = `
  const { parentPort, threadId } = require('node:worker_threads');
  parentPort.on('message', ({ options: { url } }) => {
    if (url === 'crash') throw new Error('out of memory');
    if (url === 'exit') process.exit();
    while (url === 'hang');
    parentPort.postMessage({ page: { title: url, threadId } });
  });`;

const startWorker = () => new Worker(WORKER, { eval: true });
const blockFor = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

function poolOf(cores, { poolClock = clock, start = startWorker } = {}) {
  const pool = new ConverterPool(spawnWith(start), poolClock, cores);
  onTestFinished(() => pool.close());
  const convert = (url) => pool.convert({ bytes: new Uint8Array(), contentType: '' }, { url });
  const outcomeOf = (url) => convert(url).then(({ title }) => title, String);
  return { pool, convert, outcomeOf };
}

test.each([
  [0, 1],
  [3, 3],
  [64, 4],
])('%i spare cores convert in %i threads, and each page gets its own answer', async (cores, threads) => {
  const urls = Array.from({ length: 40 }, (_, at) => `page${at}`);
  const pages = await Promise.all(urls.map(poolOf(cores).convert));
  expect(pages.map(({ title }) => title)).toEqual(urls);
  expect(new Set(pages.map(({ threadId }) => threadId)).size).toBe(threads);
});

test.each([
  ['crash', 'out of memory'],
  ['exit', 'its thread ended'],
])("a thread's %s costs one page, and not those that were sent behind it", async (fault, why) => {
  const outcomes = await Promise.all(['a', fault, 'b', 'c', 'd', 'e'].map(poolOf(1).outcomeOf));
  expect(outcomes).toEqual(['a', expect.stringContaining(`could not be converted: ${why}`), 'b', 'c', 'd', 'e']);
});

test('a crash that is reported ahead of the reply before it does not cost that page', async () => {
  const worker = startWorker();
  const { outcomeOf } = poolOf(1, { start: () => worker });
  // Node reports `online` and `error` on one channel, and empties it before it turns to the replies.
  const outcomes = await new Promise((resolve) =>
    worker.on('online', () => {
      resolve(Promise.all(['a', 'crash'].map(outcomeOf)));
      blockFor(500);
    }),
  );
  expect(outcomes).toEqual(['a', expect.stringContaining('out of memory')]);
});

test('a page that cannot be sent back is answered with the reason', async () => {
  const resource = { bytes: new TextEncoder().encode('Some text.'), contentType: 'text/plain' };
  const replies = [];
  await jobHandler((reply) => {
    if (reply.page) throw new Error('too large to copy');
    replies.push(reply);
  })({ resource, options: { url: 'https://example.com/a.txt' } });
  expect(replies).toMatchObject([{ error: { message: 'too large to copy' } }]);
});

test('a page that takes too long costs only itself', async () => {
  const deadlines = [];
  const { outcomeOf } = poolOf(1, { poolClock: { sleep: () => new Promise((pass) => deadlines.push(pass)) } });
  const outcomes = Promise.all(['hang', 'a', 'b'].map(outcomeOf));
  deadlines[0]();
  expect(await outcomes).toEqual([expect.stringContaining('it took more than 120 s'), 'a', 'b']);
});

test('closing rejects every page that is not converted', async () => {
  const { pool, outcomeOf } = poolOf(1);
  const outcomes = ['hang', 'a', 'b', 'c', 'd'].map(outcomeOf);
  pool.close('stopped');
  expect(await Promise.all([...outcomes, outcomeOf('late')])).toEqual(Array(6).fill('stopped'));
});

test('a rest ends an idle thread and leaves a busy one alone', async () => {
  const { pool, convert } = poolOf(1);
  const converting = convert('a');
  pool.rest();
  const { threadId } = await converting;
  expect(await convert('b')).toEqual({ title: 'b', threadId });
  pool.rest();
  expect((await convert('c')).threadId).not.toBe(threadId);
});
