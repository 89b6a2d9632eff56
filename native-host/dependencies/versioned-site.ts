// Finds a version's own address on a docs site, by asking.
import { toText } from '../../src/engine/base/bytes.ts';
import type { Loaded } from '../../src/engine/load/loader.ts';
import type { Load } from '../../src/engine/load/retry.ts';
import { cleanUrl } from '../../src/engine/url/identity.ts';
import type { Asker } from './guarded-load.ts';

const VERSION_NAME = /^(latest|stable|current|dev|main|master|v?\d+(\.(\d+|x))*)$/i;
const NO_SUCH_VERSION = '0.0.987654';

export interface SiteVersion {
  url: string;
  limit?: string;
  exact: boolean;
  /** The reply at the address that the package names. */
  front: Loaded;
}

/** The version that a Sphinx site states. */
async function inventoryVersion(root: string, load: Load): Promise<string | undefined> {
  const { bytes } = await load(new URL('objects.inv', root).href, { expect: 'anything' });
  return /^# Sphinx inventory.*\n.*\n# Version: *v?(\S+)/.exec(toText(bytes.subarray(0, 400)))?.[1];
}

/** Each takes a version's name, and gives the address that its docs would have. */
function placesFor(arrived: URL): ((slug: string) => string)[] {
  const segments = arrived.pathname.split('/');
  const at = segments.findIndex((segment) => VERSION_NAME.test(segment));
  if (at > 0) return [(slug) => [arrived.origin, ...segments.slice(1, at), slug, ''].join('/')];
  const folder = new URL(/\.\w+$/.test(arrived.pathname) ? '.' : `${arrived.pathname.replace(/\/$/, '')}/`, arrived)
    .href;
  return [(slug) => `${folder}${slug}/`, (slug) => `${folder}en/${slug}/`];
}

/** The docs of `version`, else those of its series, else whatever `url` shows. Undefined where that is nothing. */
export async function siteAt(url: string, version: string, { load, robots }: Asker): Promise<SiteVersion | undefined> {
  const front = await load(url);
  if (front.status !== 200) return undefined;
  const [full, series] = [version.toLowerCase().replace(/\+.*/, ''), /^\d+\.\d+/.exec(version)?.[0]];
  const slugs = [...new Set([full, `v${full}`, ...(series ? [`${series}.x`, series, `v${series}`] : [])])];
  // A site may send every version that it lacks to its latest.
  const isServed = async (address: string, below = '') => {
    // Read the Docs serves a version that its owners have hidden, and forbids it in robots.txt.
    if (!(await robots.allows(address + below))) return false;
    const { status, url: arrived } = await load(address + below);
    return status === 200 && `${arrived}/`.startsWith(address);
  };
  const places = placesFor(new URL(front.url));
  const segments = new URL(front.url).pathname.split('/');
  const edition = segments.find((segment) => VERSION_NAME.test(segment));
  // Where the package has one part of a site, a version without that part is another product's.
  const part = edition ? segments.slice(segments.indexOf(edition) + 1).join('/') : '';
  for (const place of places) {
    if (await isServed(place(NO_SUCH_VERSION))) continue;
    for (const slug of slugs) {
      if (!(await isServed(place(slug), part))) continue;
      const stated = await inventoryVersion(place(slug), load);
      // Sphinx often states the series alone.
      if (stated && !`${full}.`.startsWith(`${stated}.`) && (slug.endsWith(full) || !stated.startsWith(`${series}.`)))
        continue;
      return { url: place(slug), limit: place(slug), exact: slug.endsWith(full) || stated === full, front };
    }
  }
  const root = edition ? places[0]!(edition) : front.url;
  if (!(await robots.allows(front.url))) return undefined;
  return { url: cleanUrl(front.url), exact: (await inventoryVersion(root, load)) === full, front };
}
