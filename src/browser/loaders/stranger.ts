import { httpLoader } from '../../engine/load/http-loader.ts';
import { clock } from '../clock.ts';

/** Sends no cookie, password or certificate, and takes nothing from the cache that the user's own visits have filled. */
export const strangerLoader = httpLoader({
  fetch: (url, init) => fetch(url, { ...init, credentials: 'omit', cache: 'no-store' }),
  clock,
  redirects: 'hidden',
});
