import type { PageIndex } from '../page-index.ts';
import { type Element, find, Holds, textOf } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';

/** A block that may be chrome, and where it stands. */
export interface Suspect {
  element: Element;
  /** What its class names and its id say about it. */
  traits: number;
  page: PageIndex;
  /** The part of the page that is being judged. */
  scope: Element;
  /** Characters of the scope's text before it and after it. */
  before: number;
  after: number;
}

/** Each test, under the name by which a trace reports what it removed. */
export type ChromeRules = Record<string, (suspect: Suspect) => unknown>;

export const linkShare = (element: Element): number => (element.length ? element.linkLength / element.length : 1);

export const isLocalList = (element: Element): boolean =>
  element.localLinks > 0 && element.localLinks >= element.links * 0.8;

/** A dropdown with paragraphs and no choices is a disclosure, not a menu. */
export const isOverlay = (element: Element, traits = element.traits): boolean =>
  !!(traits & Trait.overlay) &&
  !(
    element.className.includes('dropdown') &&
    linkShare(element) < 0.3 &&
    !(element.holds & Holds.control) &&
    find(element, ({ tag }) => tag === 'p')
  );

export const hasSentence = (element: Element): boolean =>
  element.prose > 60 && (element.tag === 'p' || !!find(element, (inner) => inner.tag === 'p' && inner.prose > 60));

/** A paragraph that ends in a colon vouches for what follows it, even a bare list of links. */
export const introduces = (element: Element | undefined): boolean =>
  element?.tag === 'p' && element.prose > 15 && /[:：]$/.test(textOf(element));

export function isIntroduced(element: Element): boolean {
  const { children } = element.parent!;
  const at = children.indexOf(element);
  return introduces(children.slice(Math.max(0, at - 2), at).findLast((child) => typeof child !== 'string'));
}

/** A short sentence on its own, such as "Deprecated: use the batch API." */
export function isRemark(element: Element): boolean {
  if (element.length > 300 || element.holds & Holds.control) return false;
  const holder = element.hasOwnText ? element : find(element, (inner) => inner.hasOwnText);
  const text = holder?.length === element.length && holder.prose > 10 ? textOf(holder) : '';
  return /\p{L}[.。]$/u.test(text) && !/©|copyright|cookies|javascript/i.test(text);
}

export const precedesTitle = (element: Element, page: PageIndex): boolean =>
  page.titles.some((title) => title.length && title.offset >= element.end);
