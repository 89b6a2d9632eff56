import { createHash } from 'node:crypto';

/** The engine's `#sha256` in Node, where Web Crypto copies the bytes and takes them to another thread and back. */
export const sha256Of = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');
