// Looks for a package's manual at an address on the web.
import { toText } from '../../src/engine/base/bytes.ts';
import { UsageError } from '../../src/engine/base/errors.ts';
import { beginsAsHtml } from '../../src/engine/base/media-type.ts';
import type { Loaded } from '../../src/engine/load/loader.ts';
import type { Load } from '../../src/engine/load/retry.ts';
import { DEFAULT_SOURCE, sourceAt } from '../../src/engine/sources/index.ts';
import { shareable } from '../../src/engine/url/start-keys.ts';
import { webUrlError } from '../../src/engine/url/web-url.ts';
import type { FoundDocs } from './ecosystem.ts';
import type { Asker } from './guarded-load.ts';
import { siteAt } from './versioned-site.ts';

/** Read the Docs asks for fewer than four requests a second. */
const GENTLY = { concurrency: 2, delayMs: 600 };
const NO_BLOG = { exclude: ['/blog(/|$)'] };
const PLACEHOLDER = /\{version\}|%7Bversion%7D/gi;

/** On a project's own domain it shows only in the reply. */
function paceOf({ url, headers, bytes }: Loaded) {
  const isReadTheDocs =
    /\.readthedocs\.(io|org)$/.test(new URL(url).hostname) ||
    Object.keys(headers).some((name) => name.startsWith('x-rtd-')) ||
    /<meta\s+name="?readthedocs-|\/_\/static\/javascript\/readthedocs/.test(toText(bytes));
  return isReadTheDocs ? GENTLY : {};
}

export async function onSite(url: string, version: string, asker: Asker): Promise<FoundDocs | undefined> {
  const place = await siteAt(url, version, asker);
  if (!place) return undefined;
  const source = { type: DEFAULT_SOURCE, url: place.url, limit: place.limit } as const;
  const isWholeSite = new URL(place.url).pathname === '/';
  return {
    settings: { source, ...paceOf(place.front), ...(isWholeSite && NO_BLOG) },
    exact: place.exact,
    docs: 'manual',
  };
}

export async function inLlmsTxt(llmsUrl: string, load: Load): Promise<FoundDocs | undefined> {
  const loaded = await load(llmsUrl);
  if (loaded.status !== 200 || beginsAsHtml(toText(loaded.bytes))) return undefined;
  return {
    settings: { source: sourceAt(llmsUrl), ...paceOf(loaded), ...NO_BLOG },
    exact: false,
    docs: 'manual',
  };
}

export async function onDocsRs(address: string, load: Load): Promise<FoundDocs | undefined> {
  // Where a build has failed, docs.rs forwards to the crate's own page.
  const { status, url } = await load(address);
  if (status !== 200 || !url.startsWith(address)) return undefined;
  const source = { type: DEFAULT_SOURCE, url, limit: new URL('.', url).href } as const;
  return { settings: { source, concurrency: 4 }, exact: true, docs: 'manual' };
}

/** The address that the user chose, for one version. */
export function addressFor(template: string, version: string): string {
  const url = template.trim().replace(PLACEHOLDER, () => version);
  const [unknown] = /\{\w*\}/.exec(url) ?? [];
  const error = unknown ? `${unknown} stands for nothing. Only {version} does.` : webUrlError(url);
  if (error) throw new UsageError(`url: ${error}`);
  if (shareable(url) !== url)
    throw new UsageError(
      'url: it seems to hold a key, which would go into the manifest. Crawl it by itself: offprint URL',
    );
  return url;
}

export async function atChosenAddress(template: string, version: string, load: Load): Promise<FoundDocs> {
  const url = addressFor(template, version);
  const source = sourceAt(url);
  const namesVersion = url !== template.trim();
  if (source.type !== DEFAULT_SOURCE) return { settings: { source }, exact: namesVersion, docs: 'manual' };
  const front = await load(url);
  // A site may send every version that it lacks to its latest.
  return { settings: { source, ...paceOf(front) }, exact: namesVersion && front.url.includes(version), docs: 'manual' };
}
