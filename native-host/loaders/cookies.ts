import type { CookieJar } from 'tough-cookie';
import type { HttpRuntime } from '../../src/engine/load/http-loader.ts';

type Fetch = HttpRuntime['fetch'];

/** Keeps the cookies that sites set, in memory and for as long as the returned function lives. */
export function withCookies(fetch: Fetch): Fetch {
  // Most manuals set none, and the library takes a while to load.
  let jar: Promise<CookieJar> | undefined;
  return async (url, init) => {
    const stored = (await (await jar)?.getCookies(url)) ?? [];
    // As in a browser, what the site has set replaces the user's cookie of that name.
    const given = (init.headers['cookie']?.split(/;\s*/) ?? []).filter(
      (pair) => !stored.some(({ key }) => pair.startsWith(`${key}=`)),
    );
    const cookie = [...given, ...stored.map((one) => one.cookieString())].join('; ');
    const response = await fetch(url, stored.length ? { ...init, headers: { ...init.headers, cookie } } : init);
    for (const header of response.headers.getSetCookie()) {
      jar ??= import('tough-cookie').then(({ CookieJar }) => new CookieJar());
      await (await jar).setCookie(header, url, { ignoreError: true });
    }
    return response;
  };
}
