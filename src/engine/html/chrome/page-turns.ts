import { LONGEST } from '../sizes.ts';
import { closest, type Element, find, Holds, linksIn, textOf } from '../tree/element.ts';

const DIRECTIONS = [
  '(?:prev(?:ious)?|next|up)(?: (?:page|chapter|section|topic|article|post|lesson))?',
  'zurück|weiter|(?:vorherige|nächste) seite',
  '(?:page )?(?:précédente?|suivante?)',
  '(?:página )?(?:anterior|siguiente|próxim[ao])',
  'precedente|successiv[ao]|vorige|volgende|poprzedni[a]?|następn[ay]',
  'назад|далее|впер[её]д|(?:предыдущая|следующая)(?: страница)?',
  '[前次](?:へ|のページ)|[上下]一[页頁篇章节]|(?:이전|다음)(?: 페이지)?',
];
const DIRECTION = new RegExp(`^[^\\p{L}\\p{N}]*(?:${DIRECTIONS.join('|')})[^\\p{L}\\p{N}]*$`, 'iu');
/** Three directions and a few places, each as an icon and as a word. */
const MOST_LINKS = 16;
/** With more words in lower case, a text is a sentence even without a full stop. */
const MOST_LABEL_WORDS = 3;
const PLACE = /^\W*(?:home|top|back|forward|contents|index|toc|table of contents)\W*$/i;
const LABELLED = /(?:^|[\s,[])(?:prev(?:ious)?|next|up)\s*:/gi;

/** The link's text, or one of its parts, as in "Next" above the next page's title or "Next page" below it. */
function labelOf(link: Element): string {
  if (!link.length) return find(link, ({ tag }) => tag === 'img')?.attr('alt') ?? '';
  // A method may well be called `next`.
  if (find(link, ({ tag }) => tag === 'code') || closest(link, ({ tag }) => tag === 'code', 1)) return '';
  if (link.localLinks && link.attr('href')!.split(/[#.]/).at(-1) === textOf(link)) return '';
  const lead = find(
    link,
    (inner) =>
      inner.length > 1 &&
      inner.length < LONGEST.command &&
      (inner.offset === link.offset || (inner.holds & Holds.block && / page$/i.test(textOf(inner)))) &&
      DIRECTION.test(textOf(inner)),
  );
  return link.length < LONGEST.command || lead ? textOf(lead ?? link) : '';
}

/** Links among the words of a sentence are the author's, whatever they are called. */
function isSentenceWithLinks(element: Element): boolean {
  if (!element.links || !element.hasOwnText || element.tag === 'a') return false;
  const words = element.children.filter((child) => typeof child === 'string').join(' ');
  return /[.!?。]\s*$/.test(words) || (words.match(/(?<!\S)\p{Ll}{2,}/gu)?.length ?? 0) > MOST_LABEL_WORDS;
}

/** Whether a block is the bar of links to the previous and the next page. */
export function turnsPages(element: Element): boolean {
  if (!element.links || element.links > MOST_LINKS || element.length > LONGEST.notice) return false;
  return (
    element.prose < LONGEST.line &&
    pointsOnward(element) &&
    !isSentenceWithLinks(element) &&
    !find(element, isSentenceWithLinks)
  );
}

function pointsOnward(element: Element): boolean {
  const standsAlone = element.prose < 2 * LONGEST.mark && !(element.holds & Holds.list);
  if (element.links === 1 && !standsAlone) return false;
  const hasLabels = element.prose > LONGEST.mark && element.prose < LONGEST.title;
  if (hasLabels && (textOf(element).match(LABELLED)?.length ?? 0) > 1) return true;
  const links = linksIn(element);
  const directed = links.filter((link) => {
    const label = labelOf(link);
    return (
      /\b(?:prev|previous|next|up)\b/.test(link.attr('rel') ?? '') ||
      (DIRECTION.test(label) && (!link.length || /[\p{Lu}\p{Lo}<>«»←→]/u.test(label)))
    );
  }).length;
  if (!directed) return false;
  const turning = directed + links.filter((link) => PLACE.test(labelOf(link))).length;
  return turning * 2 >= links.length && (turning > 1 || standsAlone);
}
