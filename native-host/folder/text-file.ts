import fs from 'node:fs';
import { messageOf, UsageError } from '../../src/engine/base/errors.ts';
import { decodeText, decodingWarning } from '../../src/engine/formats/decode.ts';
import { codeOf } from './disk.ts';

/** A config or a list that the user wrote. */
export function readText(path: string, warn: (message: string) => void): string {
  try {
    const file = { bytes: fs.readFileSync(path), contentType: 'text/plain' };
    const text = decodeText(file);
    const warning = decodingWarning(file, text);
    if (warning) warn(`${path}: ${warning} Save the file as UTF-8.`);
    return text;
  } catch (error) {
    const why = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' }[codeOf(error) ?? ''] ?? messageOf(error);
    throw new UsageError(`${path} cannot be read: ${why}.`);
  }
}
