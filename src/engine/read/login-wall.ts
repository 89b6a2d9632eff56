import { toText } from '../base/bytes.ts';
import { hasFetchCode } from '../base/errors.ts';
import { isBrowserCheck } from '../load/browser-check.ts';
import { isFile } from '../model/converted-page.ts';
import type { PageLink } from '../model/converted-page.ts';
import type { PageRecord } from '../model/page.ts';
import { pageKey, parametersIn } from '../url/identity.ts';
import { inScope } from '../url/scope.ts';
import { decodeLeniently } from '../url/web-url.ts';
import { isThin, type PageReply, wasRedirected } from './reply.ts';

const LOGIN_ADDRESS =
  /(^|[/._-])(log[-_]?[io]n|sign[-_]?[io]n|sso|saml2?|oauth2?|oidc|openid|cas|idp|adfs|auth(enticate|orize)?|sessions?\/new|anmeld\w+|connexion)([/._-]|$)/i;
/** Cloudflare adds its `jsd` script to ordinary pages too. */
const CHALLENGE =
  /cf[-_]chl|challenge-platform(?!\S*\/(jsd|invisible))|cf-turnstile|[gh]-(re)?captcha|captcha-delivery|px-captcha|awswaf|anubis_challenge|name=["']?SAMLRequest/i;
const CHALLENGE_WORDS = 40;
/** Asked for by itself, a page with a password field and more words than this may be about signing in. */
const FORM_WORDS = 30;
const LINKS_OF_A_CHALLENGE = 3;

export const hasLoginAddress = (address: string): boolean => {
  const url = new URL(address);
  return LOGIN_ADDRESS.test(url.pathname) || LOGIN_ADDRESS.test(url.hostname);
};

/** Only the part that the redirect added counts: a manual's own `auth/` folder is no sign of a login. */
function gainedLoginAddress({ asked, loaded }: PageReply): boolean {
  const [from, to] = [new URL(asked), new URL(loaded.url)];
  if (from.host !== to.host) return hasLoginAddress(loaded.url);
  const known = from.pathname.split('/');
  const added = to.pathname.split('/').filter((name, at) => name !== known[at]);
  return LOGIN_ADDRESS.test(added.join('/'));
}

/** A browser check has few links. A short page with a captcha for its feedback form has the site's menu. */
function isChallenge({ loaded, page }: PageReply): boolean {
  if (!page || isFile(page) || page.signals.words >= CHALLENGE_WORDS) return false;
  const { origin } = new URL(loaded.url);
  const ownLinks = page.links.filter((link) => link.url.startsWith(origin));
  return ownLinks.length <= LINKS_OF_A_CHALLENGE && CHALLENGE.test(toText(loaded.bytes.subarray(0, 200_000)));
}

/** A sign-in page's query names the page to return to, whatever language its path is in. */
function carriesWayBack({ asked, loaded }: PageReply): boolean {
  const { pathname } = new URL(asked);
  const { search } = new URL(loaded.url);
  return pathname.length > 1 && decodeLeniently(decodeLeniently(search)).includes(decodeLeniently(pathname));
}

/** A chapter on authentication has no form, lies in the folder that was asked for, and links to more of it. */
function isChapter({ asked, loaded, page }: PageReply): boolean {
  const folder = new URL('.', asked).href;
  const leadsOn = ({ url }: PageLink) =>
    inScope(url, folder) && pageKey(url) !== pageKey(loaded.url) && !parametersIn(url).length;
  return !!page && !page.signals.form && inScope(loaded.url, folder) && page.links.some(leadsOn);
}

/** What shows, in the reply alone, that a login or a challenge stands in place of the page. */
function signInReply(reply: PageReply): string | undefined {
  const { loaded, page } = reply;
  if (loaded.status === 401 || loaded.status === 407) return `HTTP ${loaded.status}`;
  if (isBrowserCheck(loaded)) return 'a browser check';
  if (loaded.status === 403) return 'HTTP 403';
  const isBare = !page || isThin(reply);
  if (wasRedirected(reply) && loaded.status < 400) {
    const asksForLogin = page?.signals.passwordField && !page.signals.codeBlocks;
    const looksLikeLogin = carriesWayBack(reply) || (gainedLoginAddress(reply) && (asksForLogin || !isChapter(reply)));
    if (looksLikeLogin && (asksForLogin || isBare)) return 'a redirect to a sign-in page';
  }
  if (!page || !isBare) return undefined;
  if (page.signals.passwordField && (page.signals.form || page.strategy === 'none')) return 'a sign-in form';
  return isChallenge(reply) ? 'a browser check' : undefined;
}

/** What is known besides the reply. */
export interface Known {
  /** The page begins a crawl, or is read by itself, so there is no other page to compare it with. */
  role?: 'start' | 'single';
  /** The site's good pages have a password field too, as one in every page's header would be. */
  hasUsualPasswordField?: boolean;
  /** The stored version of this page. */
  previous?: PageRecord;
}

export interface WallEvidence {
  /** Why the reply is a wall, in words that follow "it answered with". */
  sign?: string;
  /** A form with hardly any text, or a password field that other pages lack. Only a second request can tell. */
  form?: 'bare' | 'new';
  /** A form under another title stands where the stored page was. */
  replacesPage?: boolean;
}

function signOf(reply: PageReply, { role, hasUsualPasswordField }: Known): string | undefined {
  const { page, asked, loaded } = reply;
  if (page && !wasRedirected(reply)) {
    // A short front page with a sign-in box still leads on to the manual; a wall does not.
    const leadsOn = () => page.links.filter((link) => link.kind === 'content' && inScope(link.url, asked)).length > 3;
    if (
      hasUsualPasswordField ||
      (role === 'start' && leadsOn()) ||
      (role === 'single' && page.signals.words >= FORM_WORDS)
    )
      return undefined;
  }
  const leftForForm =
    role === 'start' && wasRedirected(reply) && !inScope(loaded.url, asked) && isThin(reply) && page!.signals.form;
  return signInReply(reply) ?? (leftForForm ? 'a redirect to a form' : undefined);
}

/** The one place that decides whether a login or a browser check stands in place of a page. */
export function classifyWall(reply: PageReply, known: Known = {}): WallEvidence {
  const sign = signOf(reply, known);
  if (!reply.page) return { sign };
  const { title, tokens, signals } = reply.page;
  const { previous } = known;
  const isNew = signals.passwordField && !known.hasUsualPasswordField;
  const isBare = isThin(reply) && (signals.form || isNew);
  const replacesPage =
    !!previous &&
    previous.title !== title &&
    (signals.passwordField ? !previous.passwordField : isBare && tokens * 2 < previous.tokens);
  return { sign, form: isBare ? 'bare' : isNew ? 'new' : undefined, replacesPage };
}

/** For the first request of a source. A browser hides a redirect to a host that it may not read, as single sign-on makes. */
export const hiddenRedirectAsLogin =
  (url: string) =>
  (error: unknown): never => {
    if (!hasFetchCode(error, 'hidden-redirect')) throw error;
    throw new LoginNeeded(url, 'a redirect to another site (if the manual has moved, crawl its new address)');
  };

/** Ends a crawl for now: the user has to sign in at `url`. */
export class LoginNeeded extends Error {
  constructor(
    readonly url: string,
    sign: string,
  ) {
    super(`${new URL(url).host} wants you to sign in: it answered with ${sign}.`);
  }
}
