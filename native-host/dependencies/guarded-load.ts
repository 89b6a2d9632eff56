import * as z from 'zod';
import { OffprintError } from '../../src/engine/base/errors.ts';
import type { Loaded, Loader } from '../../src/engine/load/loader.ts';
import { Pacer } from '../../src/engine/load/pacer.ts';
import { isTransientStatus, type Load, retryingLoad } from '../../src/engine/load/retry.ts';
import { Robots } from '../../src/engine/load/robots.ts';
import { httpError } from '../../src/engine/read/reply.ts';
import { clock } from '../clock.ts';
import { AddressGuard } from '../loaders/guard/address-guard.ts';
import type { Replies } from '../loaders/replay.ts';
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

/** GitHub's quota lasts up to an hour. That is not waited out, since what is on disk can be written now. */
function unlessQuotaUsed(loaded: Loaded): Loaded {
  const { status, headers, url } = loaded;
  const reset = new Date(Number(headers['x-ratelimit-reset']) * 1000);
  if (status < 400 || headers['x-ratelimit-remaining'] !== '0' || !reset.getTime()) return loaded;
  const time = reset.toISOString().slice(11, 16);
  throw new OffprintError('throttled', `${new URL(url).host} takes no more requests from here until ${time} UTC.`);
}

/** What finding a manual may ask. */
export interface Asker {
  /** Throws in an outage, and at a rate limit. */
  load: Load;
  robots: Pick<Robots, 'allows'>;
}

interface AskerOptions {
  guard?: AddressGuard;
  signal?: AbortSignal;
  ignoreRobots?: boolean;
  /** Takes the good replies, for the crawl that follows. */
  replies: Replies;
}

/** Runs `work` with a loader that asks for one address at a time. */
export async function withGuardedLoad<T>(
  { guard, signal = new AbortController().signal, ignoreRobots = false, replies }: AskerOptions,
  work: (asker: Asker) => Promise<T>,
): Promise<T> {
  const network = (await import('../loaders/fetch.ts')).fetchLoader({ guard });
  const fetch: Loader = {
    load: async (request, stop) => unlessQuotaUsed(await network.load(request, stop)),
  };
  const pacer = new Pacer(clock, { concurrency: 1, delayMs: 250 });
  const plain = retryingLoad({
    loaders: { fetch },
    pacer,
    clock,
    signal,
    timeoutMs: 30_000,
    headersFor: () => undefined,
  });
  const load: Load = async (url, request) => {
    const loaded = await plain(url, { expect: 'anything', ...request });
    if (isTransientStatus(loaded.status)) throw httpError(loaded);
    if (loaded.status === 200 && loaded.url === url) replies.set(url, loaded);
    return loaded;
  };
  return work({ load, robots: new Robots(plain, pacer, ignoreRobots) }).finally(network.close);
}
