// A group may ask the server for its entries, and a "Sign out" button may ask it to end the session, both by GET.
// So each request waits until there is evidence that it comes from a group.
import { isSafeAddress } from '../../url/unsafe-link.ts';
import { release, requestLogOf } from '../ask-shim.ts';
import { namesAction } from '../controls.ts';
import type { PageWindow } from '../live-page.ts';
import type { LoggedRequest } from '../signals.ts';
import type { MenuControl } from './entries.ts';

/** One press of a control. */
export interface Press {
  control: MenuControl;
  /** See `kindOf`. */
  kind: string;
  window: PageWindow;
  /** The length of the window's request log before it. */
  logLength: number;
}

export const requestsOf = ({ window, logLength }: Press): LoggedRequest[] => requestLogOf(window, logLength) ?? [];

/** `/tree?id=4` and `/tree?id=7` ask one thing about two groups. `/join` and `/quit` have nothing in common. */
function differInOnePart(one: string, other: string): boolean {
  const [first, second] = [new URL(one), new URL(other)];
  const [parts, otherParts] = [first, second].map(({ pathname, search }) =>
    (pathname + search).split(/[/?&]/).slice(1),
  );
  if (first.origin !== second.origin || parts!.length !== otherParts!.length || parts!.length < 2) return false;
  return parts!.filter((part, at) => part !== otherParts![at]).length === 1;
}

export class HeldRequests {
  private readonly reads: { press: Press; url: string; place: number; isSent: boolean }[] = [];
  /** The keys of the controls that asked for the like of what another control of their kind asked for. */
  readonly withPeer = new Set<string>();

  /** Sends the reads of `press` that may be sent, and earlier ones that it vouches for. Returns whether there was any. */
  sendReads(press: Press, looksLikeGroup: boolean): boolean {
    const { reads, withPeer } = this;
    let hasSent = false;
    const send = (read: (typeof reads)[number]) => {
      if (read.isSent) return;
      hasSent = read.isSent = true;
      release(read.press.window, read.place);
    };
    requestsOf(press).forEach(({ kind, url, isHeld }, at) => {
      const place = press.logLength + at;
      const isKnown = reads.some((read) => read.place === place && read.press.window === press.window);
      if (kind !== 'read' || !isHeld || isKnown || !url || !isSafeAddress(url)) return;
      const read = { press, url, place, isSent: false };
      const peers = reads.filter(
        (other) =>
          other.press.kind === press.kind &&
          other.press.control.key !== press.control.key &&
          differInOnePart(url, other.url),
      );
      reads.push(read);
      for (const one of peers.length ? [read, ...peers] : []) withPeer.add(one.press.control.key);
      if (peers.length || (looksLikeGroup && !namesAction(press.control.label))) send(read);
      peers.forEach(send);
    });
    return hasSent;
  }
}
