import { type Element, firstHeading } from './element.ts';

const firstClass = ({ className }: Element) => className.trim().split(/\s/, 1)[0];

/** The level of the heading that it begins with, or 0. */
export function leadingLevel(element: Element): number {
  const heading = element.headingLevel ? element : firstHeading(element);
  return heading?.offset === element.offset ? heading.headingLevel : 0;
}

/**
 * Whether one template made both: they have the same tag and the same classes, or no classes and headings of one level.
 * Bare `div`s say nothing of their make.
 */
export function isSameMake(one: Element, other: Element): boolean {
  if (one.tag !== other.tag || one.className !== other.className) return false;
  return !!one.className || (leadingLevel(one) > 0 && leadingLevel(one) === leadingLevel(other));
}

/** As `isSameMake`, for two that may be in different states, as `pane active` and `pane hidden` are. */
export function isSameKind(one: Element, other: Element): boolean {
  if (one.tag !== other.tag) return false;
  const isShared = (name: string) => name.startsWith('data-') && other.attr(name) !== undefined;
  return (
    (!!one.className && firstClass(one) === firstClass(other)) ||
    one.attributes.some(({ name }) => isShared(name) && !name.startsWith('data-offprint'))
  );
}
