import type { Copy } from '../model/page-copy.ts';
import { closest, frameDocument, type LivePage, styleOf } from './live-page.ts';

const ADDRESS_ATTRIBUTES = ['href', 'src', 'poster', 'data-src', 'data-original', 'data-lazy-src'];
const ADDRESS_LISTS = ['srcset', 'data-srcset'];
const PLAYER = /autoplay|encrypted-media|picture-in-picture/;
const SMALLEST = { width: 200, height: 100 };

/** The body of a frame that shows a document which this page may read. */
export function readableBody(page: LivePage, frame: HTMLIFrameElement): HTMLElement | undefined {
  const inner = frameDocument(page, frame);
  const isPending = inner?.URL === 'about:blank' && !inner.body?.hasChildNodes();
  return inner?.body && !isPending && /html|plain/.test(inner.contentType) ? inner.body : undefined;
}

/** Trackers, players, badges and chat bubbles are frames too, and nobody misses them. */
export function warnOfUnreadableFrame(page: LivePage, frame: HTMLIFrameElement): void {
  if (!frame.getAttribute('src') && !frame.srcdoc) return;
  const { width, height } = frame.getBoundingClientRect();
  if (width < SMALLEST.width || height < SMALLEST.height || PLAYER.test(frame.getAttribute('allow') ?? '')) return;
  if (closest(frame, 'nav, aside, footer, ins') || frame.src === 'about:blank') return;
  if (styleOf(frame)?.position === 'fixed' && width < page.window.innerWidth / 2) return;
  // The query of an embed often holds a token.
  page.warnings.add(`A frame could not be read: ${frame.src.replace(/[?#].*/s, '').slice(0, 200) || 'sandboxed'}`);
}

/** A frame's addresses are relative to its own document. Links within it stay, since their targets come along. */
export function makeAddressesAbsolute({ attributes }: Copy, base: string): void {
  const absolute = (address: string) =>
    /^#(?![!/])|^$/.test(address) || !URL.canParse(address, base) ? address : new URL(address, base).href;
  for (const name of ADDRESS_ATTRIBUTES) if (attributes[name]) attributes[name] = absolute(attributes[name]);
  for (const name of ADDRESS_LISTS) {
    if (!attributes[name]) continue;
    attributes[name] = attributes[name].replace(
      /([^\s,]\S*?)(,+\s|,*$|\s[^,]*,?)/g,
      (_, address: string, rest: string) => absolute(address) + rest,
    );
  }
}
