import { toText } from '../base/bytes.ts';
import { pageKey, twinKey } from '../url/identity.ts';
import { decodeLeniently } from '../url/web-url.ts';
import type { PageReply } from './reply.ts';

const LOGIN_ADDRESS =
  /(^|[/._-])(log[-_]?[io]n|sign[-_]?[io]n|sso|saml2?|oauth2?|oidc|openid|cas|idp|adfs|auth(enticate|orize)?|sessions?\/new|anmeld\w+|connexion)([/._-]|$)/i;
/** Cloudflare adds its `jsd` script to ordinary pages too. */
const CHALLENGE =
  /cf[-_]chl|challenge-platform(?!\S*\/(jsd|invisible))|cf-turnstile|[gh]-(re)?captcha|captcha-delivery|px-captcha|awswaf|anubis_challenge|name=["']?SAMLRequest/i;
const THIN_WORDS = 80;
const LINKS_OF_A_CHALLENGE = 3;

export const wasRedirected = ({ asked, loaded }: PageReply): boolean =>
  twinKey(pageKey(asked)) !== twinKey(pageKey(loaded.url));

export const isThin = ({ page }: PageReply): boolean =>
  !!page && page.signals.words < THIN_WORDS && !page.signals.codeBlocks;

export const hasLoginAddress = (address: string): boolean => {
  const url = new URL(address);
  return LOGIN_ADDRESS.test(url.pathname) || LOGIN_ADDRESS.test(url.hostname);
};

/** What the address asked for already had, as in a manual's `auth/` section, says nothing about the redirect. */
function gainedLoginAddress({ asked, loaded }: PageReply): boolean {
  const [from, to] = [new URL(asked), new URL(loaded.url)];
  if (from.host !== to.host) return hasLoginAddress(loaded.url);
  const known = from.pathname.split('/');
  return LOGIN_ADDRESS.test(
    to.pathname
      .split('/')
      .filter((name, at) => name !== known[at])
      .join('/'),
  );
}

/** A challenge stands alone. A short page with a captcha for its feedback form has the site's menu. */
function isChallenge({ loaded, page }: PageReply): boolean {
  if (!page || page.strategy === 'verbatim' || page.signals.words >= THIN_WORDS / 2) return false;
  const { origin } = new URL(loaded.url);
  const ownLinks = page.links.filter((link) => link.url.startsWith(origin));
  return ownLinks.length <= LINKS_OF_A_CHALLENGE && CHALLENGE.test(toText(loaded.bytes.subarray(0, 200_000)));
}

/** A sign-in page is told where to return to, in whatever language its address is. */
function carriesWayBack({ asked, loaded }: PageReply): boolean {
  const { pathname } = new URL(asked);
  const { search } = new URL(loaded.url);
  return pathname.length > 1 && decodeLeniently(decodeLeniently(search)).includes(decodeLeniently(pathname));
}

/** What shows, in the reply alone, that a login or a challenge stands in place of the page. */
export function wallSign(reply: PageReply): string | undefined {
  const { loaded, page } = reply;
  if (loaded.status === 401 || loaded.status === 407) return `HTTP ${loaded.status}`;
  if (loaded.headers['cf-mitigated'] === 'challenge' || loaded.headers['x-amzn-waf-action']) return 'a browser check';
  if (loaded.status === 403) return 'HTTP 403';
  const isBare = !page || isThin(reply);
  if (wasRedirected(reply) && loaded.status < 400) {
    const asksForLogin = page?.signals.passwordField && !page.signals.codeBlocks;
    const looksLikeLogin = gainedLoginAddress(reply) || carriesWayBack(reply);
    if (looksLikeLogin && (asksForLogin || isBare)) return 'a redirect to a sign-in page';
  }
  if (!page || !isBare) return undefined;
  if (page.signals.passwordField && (page.signals.form || page.strategy === 'none')) return 'a sign-in form';
  return isChallenge(reply) ? 'a browser check' : undefined;
}

/** Ends a crawl for now: the user has to sign in at `url`. */
export class LoginNeeded extends Error {
  constructor(
    readonly url: string,
    sign: string,
  ) {
    super(`${new URL(url).host} wants you to sign in: it answered with ${sign}.`);
  }
}
