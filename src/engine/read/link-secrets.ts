import { cutFromLinks } from '../markdown/scan/links.ts';
import { withMarkdown } from '../model/converted-page.ts';
import { mayBeSecret, mayBeSession, mayHoldSecret, withoutSecrets } from '../url/secrets.ts';
import { siteOf } from '../url/site-of.ts';

/** Makes the test for a link's parameters. A key in a link to another site is the author's, and the link may need it. */
export const secretTest = (address: string, from: string) => (pair: string) =>
  siteOf(address) === siteOf(from) ? mayBeSecret(pair) : mayBeSession(pair);

/** A session id or a personal key in a link is as secret as a cookie, and may change the page on every run. */
export const withoutLinkSecrets = <Page extends { markdown: string }>(page: Page, pageUrl: string): Page =>
  mayHoldSecret(page.markdown)
    ? withMarkdown(
        page,
        cutFromLinks(page.markdown, (url) => withoutSecrets(url, secretTest(url, pageUrl))),
      )
    : page;
