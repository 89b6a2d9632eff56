// Makes the settings that a folder states fit to run here.
import { UsageError } from '../../src/engine/base/errors.ts';
import { sourceFor } from '../../src/engine/sources/index.ts';
import type { CrawlSettings } from '../../src/engine/sources/settings.ts';
import { lacksStartKeys, shareable, withStartKeys } from '../../src/engine/url/start-keys.ts';
import { isSafeAddress } from '../../src/engine/url/unsafe-link.ts';
import { type Allowance, guardFor, withEarlierAllowance } from '../dependencies/guarded-load.ts';
import { type AddressGuard, GuardRefusal } from '../loaders/guard/address-guard.ts';
import { choicesIn, chosenFor, type Named, placesOf } from './choices.ts';

const hostOf = (place: string): string => new URL(place, 'https://host.invalid').host;

/** A source that was not chosen here may reach only public addresses, and those that the user allows. */
export async function vetStored(
  stored: Named,
  options: Allowance & { output: string; headers?: object; browser?: boolean },
) {
  const { output, headers = {} } = options;
  const { address } = sourceFor(stored.settings.source);
  const chosen = await chosenFor(output);
  const places = placesOf(stored);
  const foreign = new Set(places.filter((place) => !chosen.has(place)).map(hostOf));
  const allowance = withEarlierAllowance(output, options);
  const read = chosen.read && new Set(chosen.read);
  const isUnread = (place: string) =>
    read ? !read.has(place) : !chosen.has(place) && /^http/.test(place) && !isSafeAddress(place);
  // Of a list, only its hosts are the user's concern: its addresses change all the time.
  const doubted = places
    .filter(isUnread)
    .find(
      (place) =>
        place.startsWith('//') || place === shareable(address) || (/^http/.test(place) && !isSafeAddress(place)),
    );
  if (doubted && (Object.keys(headers).length || options.browser))
    throw new UsageError(
      `${output} now names ${doubted.replace(/^\/\//, '')}, which it was not crawled from here, so your login was not used. If you trust that, run: offprint ${shareable(address)} -o ${output} ${options.browser ? '--browser' : '--header …'}`,
    );
  const keys = foreign.size ? [] : (choicesIn(output)?.startKeys ?? []);
  const settings: CrawlSettings = { ...stored.settings, source: withStartKeys(stored.settings.source, keys) };
  if (lacksStartKeys(settings.source))
    throw new UsageError(
      `${address} has a key in place of the placeholder, which only the machine that was given it knows. Name the whole address, once: offprint URL -o ${output}`,
    );
  const allowHosts = [...allowance.allowHosts, ...places.map(hostOf).filter((host) => !foreign.has(host))];
  return { settings, allowance, guard: foreign.size ? guardFor({ ...allowance, allowHosts }) : undefined };
}

/** The guard would refuse each request by itself. This says why, and what to do, before anything is asked. */
export async function checkReachable({ source }: CrawlSettings, guard: AddressGuard, output: string): Promise<void> {
  const sites = sourceFor(source).sites.map((site) => new URL(site));
  const isRefused = (site: URL) =>
    guard.destinations(site).then(
      () => false,
      (error: unknown) => error instanceof GuardRefusal,
    );
  const refused: string[] = [];
  for (const site of sites) if (await isRefused(site)) refused.push(site.host);
  if (!refused.length) return;
  throw new UsageError(
    `${output} names ${sourceFor(source).address}, which was not chosen on this machine and is not public. If you want it copied there, run once: offprint update ${output} ${refused.map((host) => `--allow-host ${host}`).join(' ')}`,
  );
}
