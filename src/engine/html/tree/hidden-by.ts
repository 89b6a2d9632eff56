import { Look } from '../../model/looks.ts';
import { hasClassFor } from '../profiles.ts';
import type { Element } from './element.ts';
import { Trait } from './traits.ts';

/** How the element is kept from sight, if it is. `css` is by a sheet, or the mark that a live page's copy leaves. */
export function hiddenBy(element: Element): 'markup' | 'css' | 'aria' | undefined {
  if (element.looks & Look.hidden) return 'markup';
  let how: 'css' | 'aria' | undefined = element.looks & Look.hiddenBySheet ? 'css' : undefined;
  for (const { name, value } of element.attributes) {
    if (name === 'hidden' && value !== 'until-found') return 'markup';
    if (name === 'data-offprint-hidden') how = 'css';
    else if (name === 'aria-hidden' && value === 'true') how ??= 'aria';
  }
  const { traits } = element;
  if (hasClassFor('hidden', element)) return 'markup';
  return traits & Trait.unseen || (traits & Trait.hidden && !(traits & Trait.shownSometimes)) ? 'markup' : how;
}

/** Whether it is not drawn. What is kept only from screen readers is. */
export const isUndrawn = (element: Element): boolean => (hiddenBy(element) ?? 'aria') !== 'aria';
