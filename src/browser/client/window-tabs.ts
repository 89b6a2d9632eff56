import browser from 'webextension-polyfill';
import { OffprintError } from '../../engine/base/errors.ts';
import { parseWebUrl } from '../../engine/url/web-url.ts';

/**
 * The addresses of the web pages in this window. Call it straight from the user's click. The permission to see
 * them is given back at once.
 */
export async function addressesInWindow(): Promise<string[]> {
  if (!(await browser.permissions.request({ permissions: ['tabs'] })))
    throw new OffprintError(
      'permission',
      'Offprint may not see your tabs. Try again, and allow it when the browser asks.',
    );
  const tabs = await browser.tabs
    .query({ currentWindow: true })
    .finally(() => browser.permissions.remove({ permissions: ['tabs'] }));
  const addresses = new Set(tabs.flatMap(({ url = '' }) => parseWebUrl(url)?.href ?? []));
  if (!addresses.size) throw new OffprintError('empty', 'No web page is open in this window.');
  return [...addresses];
}
