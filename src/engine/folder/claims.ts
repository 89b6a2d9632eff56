// A run that writes a folder leaves a claim in its state folder, and then looks for others, so two can never both succeed.
import { StorageError } from '../base/errors.ts';

/** `lock-<machine>-<process>-<its start>-<anything>` */
export const CLAIM = /^lock-(\w+)-(\d+)-(\d+)-\w+$/;
/** A browser has no process to name. */
export const BROWSER_CLAIM = 'lock-browser-0-0-';

export const HEARTBEAT_MS = 5000;
/** A claim that has not been touched for so long is dead, where nothing better is known. */
export const SILENCE_MS = 60_000;

export function lockedError(claim: string, dir: string): StorageError {
  const holder = claim.startsWith(BROWSER_CLAIM) ? 'in a browser' : `process ${CLAIM.exec(claim)![2]}`;
  return new StorageError('locked', `Another Offprint (${holder}) is already running in ${dir}. Wait for it to end.`);
}
