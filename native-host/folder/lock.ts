import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { shortHash } from '../../src/engine/base/hash.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { CLAIM, HEARTBEAT_MS, lockedError, SILENCE_MS } from '../../src/engine/folder/claims.ts';
import { codeOf, removeFile, statOf } from './disk.ts';

const ATTEMPTS = 3;

/** A holder that has missed this many heartbeats is not getting on with its work. */
const MISSED_BEATS = 2;

/** On Linux, the fields of a process's status, from its state on. */
const statusOf = (pid: number): string[] =>
  tryOr(() => fs.readFileSync(`/proc/${pid}/stat`, 'utf8'), '')
    .replace(/^.*\) /s, '')
    .split(' ');

/** Linux tells when a process started, which exposes a reused id, and whether it is only a zombie. */
function startOf(pid: number): string | undefined {
  const fields = statusOf(pid);
  return fields[0] === 'Z' ? 'ended' : fields[19];
}

/** A date in the future is no sign of life either, and would pass for one until that day. */
const silenceOf = (stateDir: string, claim: string): number =>
  Math.abs(Date.now() - (statOf(join(stateDir, claim))?.mtimeMs ?? 0));

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

function isLive(stateDir: string, claim: string): boolean {
  const [, machine, pid, start] = CLAIM.exec(claim)!;
  const beats = silenceOf(stateDir, claim) < SILENCE_MS;
  if (machine !== shortHash(hostname())) return beats;
  const started = startOf(Number(pid));
  return started ? started === start : isRunning(Number(pid)) && beats;
}

/** Whether the lock is held by a process that is alive but not at work, as after Ctrl-Z. To wait for that is no use. */
export const isStalled = (stateDir: string): boolean =>
  fs.readdirSync(stateDir).some((claim) => {
    const [, machine, pid] = CLAIM.exec(claim) ?? [];
    if (!machine || !isLive(stateDir, claim)) return false;
    const isSuspended = machine === shortHash(hostname()) && statusOf(Number(pid))[0] === 'T';
    return isSuspended || (!!statOf(join(stateDir, claim)) && silenceOf(stateDir, claim) > MISSED_BEATS * HEARTBEAT_MS);
  });

/** Keeps a second run out of `dir` until the returned function is called. A killed run's claim is seen to be dead at once. */
export async function lock(stateDir: string, dir: string): Promise<() => void> {
  const own = `lock-${shortHash(hostname())}-${process.pid}-${startOf(process.pid) ?? 0}-${randomBytes(4).toString('hex')}`;
  const path = join(stateDir, own);
  for (let attempt = 1; ; attempt++) {
    fs.writeFileSync(path, '', { flag: 'wx' });
    const others = fs.readdirSync(stateDir).filter((name) => CLAIM.test(name) && name !== own);
    const holder = others.find((claim) => isLive(stateDir, claim));
    if (!holder) {
      for (const claim of others) removeFile(join(stateDir, claim));
      break;
    }
    removeFile(path);
    if (attempt === ATTEMPTS) throw lockedError(holder, dir);
    await sleep(20 + Math.random() * 80);
  }
  const heartbeat = setInterval(() => fs.utimes(path, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    removeFile(path);
  };
}
