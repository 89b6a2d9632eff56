import { toText } from '../../../base/bytes.ts';

/** By Git LFS's specification, a pointer is shorter than this. */
const POINTER_BYTES = 1024;
const POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(?:ext-.*\r?\n)*oid sha256:([0-9a-f]{64})\r?\nsize \d+\s*$/;

/** The SHA-256 of the file that these bytes stand in for, if they are a Git LFS pointer. */
export const lfsHashIn = (bytes: Uint8Array): string | undefined =>
  bytes.length < POINTER_BYTES ? POINTER.exec(toText(bytes))?.[1] : undefined;
