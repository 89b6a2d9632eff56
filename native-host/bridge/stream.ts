// Frames on a byte stream, as native messaging has them: a 32-bit length, then that many bytes of JSON.
import type { Readable, Writable } from 'node:stream';
import { bridgeError } from '../../src/protocol/errors.ts';
import { type Ends, FRAME_BYTES, parseJson } from '../../src/protocol/frames.ts';
import { Peer, type Serve } from '../../src/protocol/peer.ts';

const HEADER_BYTES = 4;

export function encodeFrame(frame: unknown): Buffer {
  const body = Buffer.from(JSON.stringify(frame));
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(body.length);
  return Buffer.concat([header, body]);
}

/** Makes a function that takes bytes as they come. It refuses an oversized frame by its header alone. */
export function frameDecoder(onFrame: (frame: unknown) => void): (bytes: Buffer) => void {
  let held: Buffer = Buffer.alloc(0);
  return (bytes) => {
    held = Buffer.concat([held, bytes]);
    while (held.length >= HEADER_BYTES) {
      const length = held.readUInt32LE();
      if (length > FRAME_BYTES) throw bridgeError('protocol', `A frame of ${length} bytes is over the limit of 1 MiB.`);
      if (held.length < HEADER_BYTES + length) return;
      const text = held.toString('utf8', HEADER_BYTES, HEADER_BYTES + length);
      held = held.subarray(HEADER_BYTES + length);
      onFrame(parseJson(text));
    }
  };
}

interface StreamOptions {
  ends: Ends;
  serve?: Serve;
  onClose?(reason: Error): void;
}

export function streamPeer(input: Readable, output: Writable, { ends, serve, onClose }: StreamOptions): Peer {
  const peer = new Peer({
    ends,
    serve,
    post: (frame) => void output.write(encodeFrame(frame)),
    onClose(reason) {
      input.off('data', receive);
      output.end(() => input.destroy());
      onClose?.(reason);
    },
  });
  const decode = frameDecoder((frame) => peer.receive(frame));
  function receive(bytes: Buffer): void {
    try {
      decode(bytes);
    } catch (error) {
      peer.refuse(error as Error);
    }
  }
  const lose = () => peer.close(bridgeError('disconnected', `The connection to ${ends.other} was lost.`));
  input.on('data', receive).on('end', lose).on('close', lose).on('error', lose);
  output.on('error', lose);
  return peer;
}
