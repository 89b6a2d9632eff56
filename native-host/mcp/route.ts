import { FetchError, hasFetchCode, messageOf, OffprintError } from '../../src/engine/base/errors.ts';
import { hasCode } from '../../src/protocol/errors.ts';
import { type BrowserOptions, isShared } from '../bridge/client.ts';
import { type AddressGuard, GuardRefusal } from '../loaders/guard/address-guard.ts';
import type { Served } from './tool.ts';

export const ASK_FOR_BROWSER = 'Call again with browser=true to ask the user to share the site from their own browser.';
const AWAITS_APPROVAL = 'Waiting for the user to approve the request in their browser; tell them so.';
const PASS_VARIABLES =
  "If this network needs a proxy or its own certificate authority, the user must give this server HTTPS_PROXY or NODE_EXTRA_CA_CERTS in the client's settings.";
const LISTED_HOSTS = 5;

/** What the agent can do about an error, where its message cannot know. */
export function remedyFor(error: unknown): string | undefined {
  if (error instanceof GuardRefusal)
    return `${ASK_FOR_BROWSER} Or the user can start this server with --allow-host HOST or --allow-private.`;
  if (hasCode(error, 'not-shared')) return 'Only the user can share a site. Do not ask again unless they want it.';
  // Many clients start a server with only a few of their own environment variables.
  if (hasFetchCode(error, 'network', 'timeout')) return PASS_VARIABLES;
  return error instanceof FetchError && error.status === 403 ? ASK_FOR_BROWSER : undefined;
}

const isLoginWall = (error: unknown): boolean =>
  error instanceof FetchError && (error.code === 'login' || error.status === 401);

/**
 * Runs `load` through the user's browser when `url` is shared, the agent asks for that, or the site wants a login.
 * Otherwise it runs here, behind the guard. `notes` tell what the guard kept out of a load that still succeeded.
 */
export async function byBestRoute<Result>(
  served: Served,
  { url, browser, report }: { url: string; browser: boolean; report(status: string): void },
  load: (route: BrowserOptions & { guard?: AddressGuard }) => Promise<Result>,
): Promise<{ result: Result; notes: string[]; usedBrowser: boolean }> {
  const shared = await isShared(url);
  async function inBrowser() {
    if (!shared) report(AWAITS_APPROVAL);
    return { result: await load({ browser: true, client: served.clientName() }), notes: [], usedBrowser: true };
  }
  if (browser || shared) return inBrowser();
  const guard = served.newGuard();
  try {
    const result = await load({ guard });
    const refused = [...(guard?.refused ?? [])];
    const hosts = refused.slice(0, LISTED_HOSTS).join(', ') + (refused.length > LISTED_HOSTS ? ' and others' : '');
    return {
      result,
      notes: hosts ? [`Requests to ${hosts} were blocked: not a public address.`] : [],
      usedBrowser: false,
    };
  } catch (wall) {
    if (!isLoginWall(wall)) throw wall;
    return inBrowser().catch((error: unknown) => {
      throw hasCode(error, 'no-browser') ? new OffprintError('login', `${messageOf(wall)} ${messageOf(error)}`) : error;
    });
  }
}
