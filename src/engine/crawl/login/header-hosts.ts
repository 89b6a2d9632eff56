import { returnIfAboutPage, UsageError } from '../../base/errors.ts';
import { groupBy } from '../../base/maps.ts';
import { isBrowserCheck } from '../../load/browser-check.ts';
import type { Load } from '../../load/retry.ts';
import { classifyWall } from '../../read/login-wall.ts';
import { readsWebPages, type Source } from '../../sources/source.ts';

/** A host may have some open pages, so a few of its addresses are tried. */
const TRIED_PER_HOST = 5;
const NAME_IT = 'Name their host with --header-host, or with headerHosts in a config.';

/**
 * An address on each host that the user's login is for. Where a source names pages on several, that is the one which
 * asks a stranger to sign in.
 */
export async function hostsOfLogin(source: Source, named: string[] | undefined, loadAsStranger: Load) {
  const own = source.ownSites ?? source.sites;
  if (named) return { sites: source.sites.filter((site) => named.includes(new URL(site).host)) };
  const hosts = groupBy(readsWebPages(source) ? source.addressesToShare(undefined) : [], (url) =>
    own.some((site) => new URL(site).host === new URL(url).host) ? new URL(url).host : undefined,
  );
  if (hosts.size < 2) return { sites: [...hosts.values()][0] ?? own };
  const request = { expect: 'page', isOptional: true, mayFollow: () => false } as const;
  // Any host may have a dead link or turn robots away. Only the list's first gets the benefit of that doubt.
  async function isClosed(url: string, isFirstHost: boolean): Promise<boolean> {
    const loaded = await loadAsStranger(url, request).catch(returnIfAboutPage);
    if (loaded instanceof Error) return false;
    const isSentToSignIn = loaded.status < 400 && !!classifyWall({ asked: url, loaded, loader: 'fetch' }).sign;
    return (
      loaded.status === 401 ||
      isSentToSignIn ||
      (isFirstHost && [403, 404].includes(loaded.status) && !isBrowserCheck(loaded))
    );
  }
  const closed: string[] = [];
  for (const [at, urls] of [...hosts.values()].entries()) {
    const answers = await Promise.all(urls.slice(0, TRIED_PER_HOST).map((url) => isClosed(url, at === 0)));
    if (answers.includes(true)) closed.push(urls[0]!);
  }
  const hostsIn = (urls: string[]) => urls.map((url) => new URL(url).host).join(', ');
  if (closed.length > 1)
    throw new UsageError(`The headers may be for any of ${hostsIn(closed)}, and were sent to none. ${NAME_IT}`);
  return {
    sites: closed,
    notice: closed.length ? undefined : `No host asks for a login, so the headers were not sent. ${NAME_IT}`,
  };
}
