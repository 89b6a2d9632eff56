import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeFrame, frameDecoder, streamPeer } from '../../../native-host/bridge/stream.ts';
import { FRAME_BYTES, frameJoiner, framesOf } from '../../../src/protocol/frames.ts';

/** FUZZ_RUNS=100000 makes a long run with a fresh seed. */
const RUNS = process.env.FUZZ_RUNS ? { numRuns: Number(process.env.FUZZ_RUNS) } : { numRuns: 300, seed: 7 };
const ENDS = { own: 'this end', other: 'that end' };

function cut(bytes, sizes) {
  const pieces = [];
  for (let at = 0, turn = 0; at < bytes.length; at += pieces.at(-1).length)
    pieces.push(bytes.subarray(at, at + sizes[turn++ % sizes.length]));
  return pieces;
}

function decodeAll(pieces) {
  const [messages, join] = [[], frameJoiner(ENDS)];
  pieces.forEach(frameDecoder((frame) => messages.push(...[join(frame)].filter((whole) => whole !== undefined))));
  return messages;
}

const bytesOf = (messages) => Buffer.concat(messages.flatMap(framesOf).map(encodeFrame));
const sizes = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1 });

test('messages arrive as they were sent, however the stream is cut', () => {
  const messages = fc.array(fc.jsonValue({ stringUnit: 'binary', maxDepth: 3 }), { maxLength: 4 });
  fc.assert(
    fc.property(messages, sizes, (sent, cuts) => {
      expect(JSON.stringify(decodeAll(cut(bytesOf(sent), cuts)))).toBe(JSON.stringify(sent));
    }),
    RUNS,
  );
});

test.each(['\u0001', '"', '€', '😀', 'a😀', '\ud83d'])('a long run of %j fits the browser’s limit', (unit) => {
  const message = unit.repeat(700_000);
  const frames = framesOf(message);
  expect(Math.max(...frames.map((frame) => encodeFrame(frame).length))).toBeLessThanOrEqual(FRAME_BYTES);
  expect(frames.every(({ text }) => text.isWellFormed())).toBe(true);
  expect(decodeAll(cut(bytesOf([message]), [65_536]))[0] === message).toBe(true);
});

test('a message that never ends is refused at its limit', () => {
  const join = frameJoiner(ENDS, 10);
  join({ version: 2, text: '123456', more: true });
  expect(() => join({ version: 2, text: '123456', more: true })).toThrow(/larger than the limit/);
});

const id = fc.integer({ min: 0, max: 3 });
const message = fc.oneof(
  fc.record({ type: fc.constant('call'), id, method: fc.string(), params: fc.jsonValue({ maxDepth: 1 }) }),
  fc.record({ type: fc.constantFrom('call', 'result', 'error', 'cancel', 'close'), id, within: id }),
  fc.jsonValue({ maxDepth: 1 }),
);
const piece = fc.oneof(
  { weight: 6, arbitrary: message.map((one) => bytesOf([one])) },
  { weight: 1, arbitrary: fc.jsonValue({ maxDepth: 1 }).map(encodeFrame) },
  { weight: 1, arbitrary: fc.record({ version: id, text: fc.string(), more: fc.boolean() }).map(encodeFrame) },
  { weight: 1, arbitrary: fc.uint8Array().map((bytes) => Buffer.from(bytes)) },
);

test('any stream ends in a known error, no call is left waiting, and only whole frames go out', async () => {
  const flips = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 6 }), flips, sizes, async (pieces, changes, cuts) => {
      const bytes = Buffer.concat(pieces);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      const [input, output, reasons] = [new PassThrough(), new PassThrough(), []];
      const serve = async (_method, params) => params;
      const peer = streamPeer(input, output, { ends: ENDS, serve, onClose: (reason) => reasons.push(reason.code) });
      const call = peer.send('ask', null).catch(() => {});
      for (const part of cut(bytes, cuts)) input.write(part);
      input.end();
      const [sent] = await Promise.all([output.toArray(), call]);
      expect(reasons).toEqual([expect.stringMatching(/^(protocol|version|disconnected)$/)]);
      const said = decodeAll(sent);
      expect(bytesOf(said).equals(Buffer.concat(sent))).toBe(true);
      expect(said.at(-1).type === 'close').toBe(reasons[0] !== 'disconnected');
    }),
    RUNS,
  );
});
