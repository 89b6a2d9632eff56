import * as z from 'zod';
import { Pacer } from '../../src/engine/load/pacer.ts';
import { type Load, retryingLoad } from '../../src/engine/load/retry.ts';
import { clock } from '../clock.ts';
import { AddressGuard } from '../loaders/guard/address-guard.ts';
import { readLocalRecord, writeLocalRecord } from '../trust/local-record.ts';
import { docsRs } from './rust.ts';

export interface Allowance {
  /** Hosts that a package's metadata or a manifest may lead to although their address is not public. */
  allowHosts?: string[];
  allowPrivate?: boolean;
}

const recordSchema = z.object({ allowHosts: z.array(z.string()), allowPrivate: z.boolean() });
const RECORD = 'allowed.json';

/** With what the user allowed for this corpus before. That counts only where it was written, so not in a clone. */
export function withEarlierAllowance(
  output: string,
  { allowHosts = [], allowPrivate = false }: Allowance,
): Required<Allowance> {
  const earlier = recordSchema.safeParse(readLocalRecord(output, RECORD)).data;
  return {
    allowHosts: [...new Set([...(earlier?.allowHosts ?? []), ...allowHosts])],
    allowPrivate: allowPrivate || !!earlier?.allowPrivate,
  };
}

export function rememberAllowance(output: string, allowance: Required<Allowance>): void {
  if (allowance.allowPrivate || allowance.allowHosts.length) writeLocalRecord(output, RECORD, allowance);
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
