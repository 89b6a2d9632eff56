import { cutFromLinks } from '../markdown/scan/links.ts';
import { withMarkdown } from '../model/converted-page.ts';
import { mayHoldSecret, withoutSecrets } from '../url/secrets.ts';

/** A session id or a personal key in a link is as secret as a cookie, and may change the page on every run. */
export const withoutLinkSecrets = <Page extends { markdown: string }>(page: Page, pageUrl: string): Page =>
  mayHoldSecret(page.markdown)
    ? withMarkdown(
        page,
        cutFromLinks(page.markdown, (url) => withoutSecrets(url, pageUrl)),
      )
    : page;
