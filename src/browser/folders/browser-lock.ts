import { BROWSER_CLAIM, CLAIM, HEARTBEAT_MS, lockedError, SILENCE_MS } from '../../engine/folder/claims.ts';

/** Keeps the command, and other browsers, out of a corpus folder during `work`. `state` is its state folder. */
export async function whileLocked<Result>(
  state: FileSystemDirectoryHandle,
  { owner, shown }: { owner: string; shown: string },
  work: () => Promise<Result>,
): Promise<Result> {
  // The name stays the same, so a claim that this browser left when it was closed does not hold it up.
  const own = BROWSER_CLAIM + owner.replace(/\W/g, '');
  const touch = async () => (await (await state.getFileHandle(own, { create: true })).createWritable()).close();
  let touched = touch();
  const heartbeat = setInterval(() => (touched = touched.then(touch).catch(console.warn)), HEARTBEAT_MS);
  try {
    await touched;
    for await (const claim of state.values()) {
      if (claim.kind !== 'file' || claim.name === own || !CLAIM.test(claim.name)) continue;
      if (Date.now() - (await claim.getFile()).lastModified < SILENCE_MS) throw lockedError(claim.name, shown);
    }
    return await work();
  } finally {
    clearInterval(heartbeat);
    await touched.then(() => state.removeEntry(own)).catch(console.warn);
  }
}
