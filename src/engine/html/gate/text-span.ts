import type { PageIndex } from '../page-index.ts';
import { closest, type Element, findAll, firstHeading, Holds, isHeading, squash, textOf } from '../tree/element.ts';
import { isSameMake } from '../tree/make.ts';
import { isOutOfSight } from '../visibility.ts';
import { declaredAs } from './declared.ts';

/** Where the page's own text lies. It is found from tags and lengths alone, so that no name can move it. */
export interface TextSpan {
  /** The innermost element that has the bulk of the text. */
  heart: Element;
  /** Offsets: from the title to the end of the heart. A landmark vouches for all of itself, up to its article's end. */
  start: number;
  end: number;
}

/** Twice as much as all the rest. */
const BULK = 0.66;
const LINK_WORTH = 0.2;

export const grossWeight = (element: Element): number => element.prose + element.linkLength * LINK_WORTH;

export const isRunningText = ({ tag, prose, isCode, headingLevel }: Element): boolean =>
  isCode || (prose > 0 && (headingLevel > 0 || /^(?:p|dl|blockquote)$/.test(tag)));

function heartOf(outer: Element, page: PageIndex): Element {
  const parts = outer.elements.filter((part) => part.length && !declaredAs(part, page) && !isOutOfSight(part, page));
  const total = parts.reduce((sum, part) => sum + grossWeight(part), 0);
  const bulk = parts.find((part) => grossWeight(part) >= total * BULK);
  if (!bulk || outer.hasOwnText || !(bulk.holds & Holds.block) || parts.some(isRunningText)) return outer;
  // On a page of links the footer may have most of the prose, but it has no heading.
  if (outer.holds & Holds.heading && !(bulk.holds & Holds.heading)) return outer;
  const isRival = (part: Element) => part !== bulk && (part.codeBlocks || isSameMake(part, bulk));
  return parts.some(isRival) || /^[oud]l$/.test(bulk.tag) ? outer : heartOf(bulk, page);
}

/** The last heading up to the heart's first that is an H1, or that the document's title bears out. */
function titleOf(scope: Element, heart: Element, page: PageIndex): Element | undefined {
  const limit = (firstHeading(heart) ?? heart).offset;
  const named = squash(page.title);
  const isTitle = (heading: Element) => {
    if (heading.headingLevel === 1) return page.titles.includes(heading);
    const text = squash(textOf(heading));
    return !!text && !!named && (named.includes(text) || text.includes(named.split(/\d/)[0] || named));
  };
  const headings = findAll(scope, (inner) => inner.offset > limit || (inner.length && isHeading(inner)));
  const titles = headings.filter((heading) => heading.offset <= limit && isTitle(heading));
  return titles.find(({ headingLevel }) => headingLevel === 1) ?? titles.at(-1);
}

/** `scope` is the page's body, or the part that the page or the user has marked as the content. */
export function textSpanOf(scope: Element, page: PageIndex): TextSpan {
  const heart = heartOf(scope, page);
  const title = titleOf(scope, heart, page);
  if (scope === page.body) return { heart, start: (title ?? heart).offset, end: heart.end };
  const article = closest(title, (outer) => outer.tag === 'article' || outer === scope);
  const isWhole = article && article.offset <= heart.end && grossWeight(article) > (title?.length ?? 0) * 2;
  return { heart, start: scope.offset, end: (isWhole ? article : scope).end };
}
