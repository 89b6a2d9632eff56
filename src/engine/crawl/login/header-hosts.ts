import { UsageError } from '../../base/errors.ts';
import { groupBy } from '../../base/maps.ts';
import type { Load } from '../../load/retry.ts';
import { StrangerRequests } from '../../privacy/ask.ts';
import { looseKey, pageKey } from '../../url/identity.ts';
import { readsWebPages, type Source } from '../../sources/source.ts';

/** A host may have some open pages, so a few of its addresses are tried. */
const TRIED_PER_HOST = 5;
const NAME_IT = 'Name their host with --header-host, or with headerHosts in a config.';

/**
 * An address on each host that the user's login is for. Where a source names pages on several, that is the one which
 * turns a stranger away.
 */
export async function hostsOfLogin(source: Source, named: string[] | undefined, loadAsStranger: Load) {
  const own = source.ownSites ?? source.sites;
  if (named) return { sites: source.sites.filter((site) => named.includes(new URL(site).host)) };
  const hosts = groupBy(readsWebPages(source) ? source.addressesToShare(undefined) : [], (url) =>
    own.some((site) => new URL(site).host === new URL(url).host) ? new URL(url).host : undefined,
  );
  if (hosts.size < 2) return { sites: [...hosts.values()][0] ?? own };
  const stranger = new StrangerRequests(loadAsStranger);
  const isClosed = async (url: string) => {
    const loaded = await stranger.get(url);
    return !loaded || looseKey(pageKey(loaded.url)) !== looseKey(pageKey(url));
  };
  const closed: string[] = [];
  for (const urls of hosts.values())
    if ((await Promise.all(urls.slice(0, TRIED_PER_HOST).map(isClosed))).includes(true)) closed.push(urls[0]!);
  const hostsIn = (urls: string[]) => urls.map((url) => new URL(url).host).join(', ');
  if (closed.length > 1)
    throw new UsageError(`The headers may be for any of ${hostsIn(closed)}, and were sent to none. ${NAME_IT}`);
  return {
    sites: closed,
    notice: closed.length ? undefined : `No host asks for a login, so the headers were not sent. ${NAME_IT}`,
  };
}
