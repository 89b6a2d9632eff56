import { OffprintError, returnIfAboutPage } from '../base/errors.ts';
import type { PageReader } from '../read/page-reader.ts';
import type { PageReply } from '../read/reply.ts';
import { isUnsafeLink } from '../url/unsafe-link.ts';

/**
 * Reads a URL to settle a doubt, and stores nothing. With `again`, that reply's page is read once more in the same way.
 * Undefined when the URL may not be asked for, or gives no reply.
 */
export type Probe = (url: string, again?: PageReply) => Promise<PageReply | undefined>;

export function probeWith(reader: PageReader, mayVisit: (url: string) => Promise<boolean>): Probe {
  const mayFollow = async (url: string) => !isUnsafeLink({ url, text: '' }) && mayVisit(url);
  return async (url, again) => {
    const read = async () =>
      again || (await mayFollow(url))
        ? reader.read(url, { mayFollow, render: again?.loader === 'render', isProbe: true })
        : undefined;
    const reply = await read().catch(returnIfAboutPage);
    return reply instanceof OffprintError ? undefined : reply;
  };
}
