import { join } from 'node:path';
import * as z from 'zod';
import { STATE_FOLDER } from '../../src/engine/folder/file-system.ts';
import { Pacer } from '../../src/engine/load/pacer.ts';
import { type Load, retryingLoad } from '../../src/engine/load/retry.ts';
import { realPathOf } from '../bridge/repository.ts';
import { clock } from '../clock.ts';
import { readRecord, writeAtomically } from '../folder/disk.ts';
import { AddressGuard } from '../loaders/guard/address-guard.ts';
import { docsRs } from './rust.ts';

export interface Allowance {
  /** Hosts that a package's metadata may lead to although their address is not public. */
  allowHosts?: string[];
  allowPrivate?: boolean;
}

const recordSchema = z.object({ corpus: z.string(), allowHosts: z.array(z.string()), allowPrivate: z.boolean() });
const recordIn = (output: string) => join(output, STATE_FOLDER, 'allowed.json');

/** With what the user allowed for this corpus before. That counts only where it was written, so not in a clone. */
export function withEarlierAllowance(
  output: string,
  { allowHosts = [], allowPrivate = false }: Allowance,
): Required<Allowance> {
  const record = recordSchema.safeParse(readRecord(recordIn(output))).data;
  const earlier = record?.corpus === realPathOf(output) ? record : undefined;
  return {
    allowHosts: [...new Set([...(earlier?.allowHosts ?? []), ...allowHosts])],
    allowPrivate: allowPrivate || !!earlier?.allowPrivate,
  };
}

export function rememberAllowance(output: string, allowance: Required<Allowance>): void {
  if (allowance.allowPrivate || allowance.allowHosts.length)
    writeAtomically(recordIn(output), JSON.stringify({ formatVersion: 1, corpus: realPathOf(output), ...allowance }));
}

export function guardFor({ allowHosts, allowPrivate }: Required<Allowance>): AddressGuard | undefined {
  const mirror = process.env['OFFPRINT_DOCS_RS'] ? [new URL(docsRs()).host] : [];
  return allowPrivate ? undefined : new AddressGuard({ allowHosts: [...allowHosts, ...mirror] });
}

/** Runs `work` with a loader that asks for one address at a time. */
export async function withGuardedLoad<T>(
  { guard, signal = new AbortController().signal }: { guard?: AddressGuard; signal?: AbortSignal },
  work: (load: Load) => Promise<T>,
): Promise<T> {
  const fetch = (await import('../loaders/fetch.ts')).fetchLoader({ guard });
  const pacer = new Pacer(clock, { concurrency: 1, delayMs: 250 });
  return work(
    retryingLoad({ loaders: { fetch }, pacer, clock, signal, timeoutMs: 30_000, headersFor: () => undefined }),
  ).finally(fetch.close);
}
