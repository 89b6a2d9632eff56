import { LONGEST } from '../sizes.ts';
import { type Element, Holds, textOf } from '../tree/element.ts';
import { Trait, traitsOf } from '../tree/traits.ts';

const SOURCE_ATTRIBUTE = /^(?:hx-get|data-(?:.*-)?(?:src|url|widget|component|slot|mount|island|endpoint|embed))$/;

/** A place that a script is to fill: a loader with at most a few words, or an empty box that says what will come. */
export function isSlot(element: Element): boolean {
  const { tag, role, length } = element;
  if (length > LONGEST.label || element.holds & (Holds.heading | Holds.image) || !element.attributes.length)
    return tag.includes('-') && !element.children.length && !/icon|anchor/.test(tag);
  const isLoader =
    role === 'progressbar' ||
    role === 'status' ||
    element.attr('aria-busy') === 'true' ||
    element.traits & Trait.loading;
  if (length) return !!isLoader && /(?:…|\.\.\.|ing)$/.test(textOf(element));
  if (isLoader) return true;
  const isNamed = (element.traits | traitsOf(element.id)) & (Trait.widget | Trait.comments | Trait.contents);
  return (
    (tag === 'div' || tag === 'ins' || tag.includes('-')) &&
    !element.elements.some(({ tag }) => tag !== 'div' && tag !== 'script') &&
    !!(isNamed || element.attributes.some(({ name }) => SOURCE_ATTRIBUTE.test(name)))
  );
}
