import { getOrCreate } from '../base/maps.ts';
import type { Robots } from '../load/robots.ts';
import type { LoaderKind } from '../model/fields.ts';
import type { PageReader } from '../read/page-reader.ts';
import { hasContent, isThin, type PageReply, wasRedirected } from '../read/reply.ts';
import { routeOf } from '../url/identity.ts';
import { isSafeAddress } from '../url/unsafe-link.ts';
import { isSamePage, namesError } from './review/error-page.ts';

const MISSING_NAME = 'offprint-no-such-page';

/** Requests that settle a doubt. Nothing that they bring is stored. */
export class Probes {
  private readonly missing = new Map<string, Promise<PageReply | undefined>>();

  constructor(
    private readonly reader: PageReader,
    private readonly robots: Robots,
    private readonly mayVisit: (url: string) => Promise<boolean>,
  ) {}

  /** Undefined when the URL may not be asked for, or gives no reply. With `again`, it is read as that reply was. */
  async read(url: string, again?: { loader: LoaderKind }): Promise<PageReply | undefined> {
    const mayFollow = async (target: string) => isSafeAddress(target) && this.mayVisit(target);
    return this.reader.probe(url, { mayFollow, render: again?.loader === 'render' }, !!again || mayFollow(url));
  }

  /** Whether `reply` is what the site serves, with status 200, at an address that does not exist. */
  async isCatchAll(reply: PageReply, scope: string): Promise<boolean> {
    const { hash, origin, host } = new URL(reply.asked);
    const { href } = routeOf(hash)
      ? new URL(`${/^#!?/.exec(hash)![0]}/${MISSING_NAME}`, reply.asked)
      : new URL(MISSING_NAME, scope.startsWith(origin) ? scope : origin);
    const request = { mayFollow: (target: string) => new URL(target).host === host };
    const missing = await getOrCreate(this.missing, href, () =>
      this.reader.probe(href, request, this.robots.allows(href)),
    );
    if (!missing || !hasContent(missing) || !isSamePage(missing, reply)) return false;
    // Some sites send every unknown address on to a real page, such as the first chapter.
    return !wasRedirected(missing) || namesError(missing) || (isThin(reply) && wasRedirected(reply));
  }
}
