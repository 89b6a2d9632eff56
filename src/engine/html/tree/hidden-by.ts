import { hasClassFor } from '../profiles.ts';
import type { Element } from './element.ts';
import { Trait } from './traits.ts';

const HIDING_STYLE =
  /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden|font-size\s*:\s*0(?:px|em|rem)?\s*(?:;|$)|(?:left|text-indent)\s*:\s*-\d{4})/i;

/** How the element is kept from sight, if it is. `css` is the mark that a snapshot of a live page leaves. */
export function hiddenBy(element: Element): 'markup' | 'css' | 'aria' | undefined {
  let how: 'css' | 'aria' | undefined;
  for (const { name, value } of element.attributes) {
    if (name === 'hidden' && value !== 'until-found') return 'markup';
    if (name === 'style' && HIDING_STYLE.test(value)) return 'markup';
    if (name === 'data-offprint-hidden') how = 'css';
    else if (name === 'aria-hidden' && value === 'true') how ??= 'aria';
  }
  const { traits } = element;
  if (hasClassFor('hidden', element)) return 'markup';
  return traits & Trait.unseen || (traits & Trait.hidden && !(traits & Trait.shownSometimes)) ? 'markup' : how;
}
