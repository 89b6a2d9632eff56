import type { Inline } from '../../markdown/content.ts';
import { BLOCK_TAGS, type Child, type Element } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';

const isPart = ({ tag, className }: Element) =>
  tag === 'a' || tag === 'button' || tag === 'label' || (!!className && /^(?:span|code|small|strong|time)$/.test(tag));

/**
 * Whether a style sheet puts a gap between two neighbours that have no space between them: a badge after a name, or
 * the parts of a row. Without one, "limit", "number" and "required" would come out as one word.
 */
export function standApart(left: Child, right: Element): boolean {
  const parent = right.parent;
  if (!right.length || !parent) return false;
  if (right.traits & Trait.badge) return true;
  if (typeof left === 'string' || !left.length) return false;
  if (left.traits & Trait.badge || parent.traits & Trait.row) return true;
  if (parent.tag === 'button') return !parent.hasOwnText;
  const isBox = parent.tag === 'a' || (BLOCK_TAGS.has(parent.tag) && parent.tag !== 'p');
  return (
    isBox &&
    isPart(left) &&
    isPart(right) &&
    left.length > 2 &&
    right.length > 2 &&
    parent.children.length < 12 &&
    !parent.hasOwnText
  );
}

/** A span that stands in for a paragraph, which generators use where a real one could not be nested. */
export const isShownAsBlock = (element: Element): boolean =>
  element.tag === 'span' &&
  (element.attr('data-as') === 'p' || (/display\s*:\s*block/.test(element.attr('style') ?? '') && element.length > 0));

/** Whether a browser shows the line ends in the element's own text. */
export const keepsLineEnds = (element: Element): boolean =>
  element.attributes.length > 0 &&
  (element.className.includes('whitespace-pre') || /white-space\s*:\s*pre/.test(element.attr('style') ?? ''));

export const withBreaks = (text: string): Inline[] =>
  text.split('\n').flatMap((line, at): Inline[] => (at ? [{ type: 'break' }, line] : [line]));
