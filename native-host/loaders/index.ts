import type { Loaders } from '../../src/engine/load/loader.ts';
import { fetchLoader } from './fetch.ts';
import type { AddressGuard } from './guard/address-guard.ts';
import { renderLoader } from './render/index.ts';

/** Runs `work` with Node's loaders. The browser starts only if a page needs it. */
export async function withLoaders<T>(
  options: { userAgent?: string; guard?: AddressGuard },
  work: (loaders: Loaders) => Promise<T>,
): Promise<T> {
  const loaders = { fetch: fetchLoader(options), render: renderLoader(options), stranger: fetchLoader(options) };
  try {
    return await work(loaders);
  } finally {
    await Promise.all(Object.values(loaders).map((loader) => loader.close()));
  }
}
