// The public suffix list is large, so no module that every view and thread loads may import this one.
import { getDomain } from 'tldts';

/** `example.co.uk` for `docs.example.co.uk`. */
export function siteOf(address: string): string | undefined {
  const host = URL.canParse(address) ? new URL(address).hostname : undefined;
  return host && (getDomain(host) ?? host);
}
