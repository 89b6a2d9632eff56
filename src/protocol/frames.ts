// A message is JSON text, cut into frames that are small enough for native messaging.
import * as z from 'zod';
import { bridgeError } from './errors.ts';

export const PROTOCOL_VERSION = 2;

/** The most that a browser takes from a host at once. It holds in every direction. */
export const FRAME_BYTES = 1024 * 1024;
/** JSON spends at most six bytes on a character. */
const FRAME_CHARACTERS = 170_000;
const MESSAGE_CHARACTERS = 256 * 1024 * 1024;

const frameSchema = z.object({ version: z.number(), text: z.string().max(FRAME_BYTES), more: z.boolean() });

export type Frame = z.output<typeof frameSchema>;

const tooLong = () => bridgeError('protocol', 'A message is larger than the limit of 256 MiB.');

export function framesOf(message: unknown): Frame[] {
  const json = JSON.stringify(message);
  if (json.length > MESSAGE_CHARACTERS) throw tooLong();
  const frames: Frame[] = [];
  for (let start = 0, end; start < json.length; start = end) {
    end = start + FRAME_CHARACTERS;
    // Browsers replace half a surrogate pair.
    if (json.codePointAt(end - 1)! > 0xffff) end--;
    frames.push({ version: PROTOCOL_VERSION, text: json.slice(start, end), more: end < json.length });
  }
  return frames;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw bridgeError('protocol', 'A message is not JSON.');
  }
}

/** Who is at each end, as a user would call them. */
export interface Ends {
  own: string;
  other: string;
}

function mismatch(version: number, { own, other }: Ends) {
  const older = version > PROTOCOL_VERSION ? own : other;
  const message = `The versions do not match: ${other} speaks protocol ${version}, and ${own} speaks ${PROTOCOL_VERSION}. Update ${older}.`;
  return bridgeError('version', message);
}

/** Makes a function that takes frames, and gives each message once it is whole. */
export function frameJoiner(ends: Ends, limit = MESSAGE_CHARACTERS): (frame: unknown) => unknown {
  let text = '';
  return (received) => {
    const version = frameSchema.pick({ version: true }).safeParse(received).data?.version;
    if (version !== undefined && version !== PROTOCOL_VERSION) throw mismatch(version, ends);
    const frame = frameSchema.safeParse(received).data;
    if (!frame) throw bridgeError('protocol', 'A frame is malformed.');
    if (text.length + frame.text.length > limit) throw tooLong();
    text += frame.text;
    if (frame.more) return undefined;
    const whole = text;
    text = '';
    return parseJson(whole);
  };
}
