import { countWords } from '../../markdown/tokens.ts';
import type { PageLink } from '../../model/converted-page.ts';
import { Look } from '../../model/looks.ts';
import { buttonClassIn } from '../../url/acting-markup.ts';
import { closest, type Element, textOf } from '../tree/element.ts';

/** A longer label is a card's. */
const MOST_WORDS_OF_BUTTON = 8;

const isMenu = ({ tag, role }: Element): boolean =>
  tag === 'nav' || tag === 'aside' || role === 'navigation' || role === 'tree';

/** Whether a link is drawn as a button or marked `nofollow`. Many menus draw all their entries as buttons. */
export function controlOf(link: Element, isInContent: boolean): PageLink['control'] {
  const rel = link.attr('rel') ?? '';
  if (rel && /\bnofollow\b/i.test(rel)) return 'nofollow';
  const wrapped = link.children.find(
    (child) => typeof child !== 'string' && (child.tag === 'button' || /btn|button/i.test(child.className)),
  );
  const byClass = link.className && buttonClassIn(link.className);
  const isMarked = link.role === 'button' || wrapped || link.parent?.tag === 'button';
  const isDrawn = () => (byClass || link.looks & Look.button) && countWords(textOf(link)) <= MOST_WORDS_OF_BUTTON;
  const isInMenu = () => closest(link, (outer) => isMenu(outer) || (!isInContent && outer.tag === 'ul'));
  const isOne = byClass === 'sure' || ((isMarked || isDrawn()) && !isInMenu());
  return isOne && !/\b(?:next|prev)\b/i.test(rel) ? 'button' : undefined;
}
