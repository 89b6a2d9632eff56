import { sha256Of } from '#sha256';

export const sha256 = async (bytes: Uint8Array): Promise<string> => sha256Of(bytes);

/** FNV-1a, to tell two file names apart. File names depend on it, so it never changes. */
export function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}
