import { LIMITS } from '../../engine/base/limits.ts';
import { findCredentials } from '../../engine/formats/secrets.ts';
import type { Loaded } from '../../engine/load/loader.ts';
import type { Load } from '../../engine/load/retry.ts';
import type { ConvertedPage } from '../../engine/model/converted-page.ts';
import { StrangerRequests } from '../../engine/privacy/ask.ts';
import { maskedPage } from '../../engine/privacy/secrets.ts';
import { withoutLinkSecrets } from '../../engine/read/link-secrets.ts';
import { shareable, startKeysIn } from '../../engine/url/start-keys.ts';
import { isSafeAddress } from '../../engine/url/unsafe-link.ts';
import { parseWebUrl } from '../../engine/url/web-url.ts';
import { strangerLoader } from '../loaders/stranger.ts';

/** The popup's preview waits for this. A site that is slower counts as closed to strangers. */
const TIMEOUT_MS = 4000;

const load: Load = (url, request) =>
  strangerLoader.load(
    { url, expect: 'page', maxBytes: LIMITS.pageBytes, timeoutMs: TIMEOUT_MS, ...request },
    new AbortController().signal,
  );

/** A page that is saved by itself, without the user's keys. `shown` gives what it was converted from. */
export async function withoutSecrets(
  converted: ConvertedPage,
  url: string,
  shown: () => Pick<Loaded, 'bytes' | 'contentType' | 'requested'>,
): Promise<ConvertedPage> {
  const page = withoutLinkSecrets(converted, url);
  if (!parseWebUrl(url)) return page;
  const stranger = new StrangerRequests(load);
  const bare = shareable(url);
  const compare = (values: string[]) => {
    const loaded = { url: bare, status: 200, headers: {}, ...shown() };
    return stranger.compare(bare, { loaded, page }, values, isSafeAddress(bare) ? undefined : async () => undefined);
  };
  return maskedPage({ ...page, credentials: await findCredentials(page.markdown) }, url, startKeysIn(url), compare);
}
