// What a site puts after an article. It may hold code and be longer than the article, so its size says nothing.
import { isDeclaredPost, isDeclaredThread } from '../locate/json-ld.ts';
import type { PageIndex } from '../page-index.ts';
import {
  closest,
  type Element,
  find,
  findAll,
  firstHeading,
  Holds,
  isHeading,
  linksIn,
  neighbour,
  textOf,
} from '../tree/element.ts';
import { Trait, traitsOf, wordsOf } from '../tree/traits.ts';

/** Less text than this is no article. */
const ARTICLE = 150;
const FORUM = /\b(?:forums?|discuss(?:ions?)?|viewtopic|showthread)\b|\/(?:issues|questions|threads?)\/\d/i;
const COMMENTS_HEADING =
  /^(?:(?:1 (?:comment|response|thought on)|\d+ (?:comments|responses|thoughts on))\b|(?:reader |user )?comments \(\d+\))/i;
const TEASERS =
  /\b(?:(?:related|recent|recommended|popular|latest|similar|more|other) (?:posts|articles|stories|reads)|you (?:may|might) also|more from|keep reading|teasers?)\b/;

const isDate = ({ tag }: Element) => tag === 'time';

/** An id counts only with a number: `block-comment` is the slug of a heading. */
const isComment = ({ holds, isCode, className, id, attributes }: Element) =>
  holds & Holds.block &&
  !isCode &&
  (/(?:^|[\s_-])comment(?:[_-]?(?:item|\d+))?(?:\s|$)/i.test(className) ||
    /comment[_-]?\d+$/i.test(id) ||
    attributes.some(({ name, value }) => name === 'itemtype' && value.endsWith('Comment')));

/** The classes of the boxes around the first paragraph in it. */
function wrappersOfText(holder: Element, before = Infinity): string[] {
  const names: string[] = [];
  const text = find(
    holder,
    (inner) => inner.offset < before && inner.hasOwnText && inner.prose > 60 && !isHeading(inner),
  );
  closest(text, (outer) => outer === holder || void (outer.className && names.push(outer.className)), 3);
  return names;
}

/** In a forum's thread the replies are the content. The page says so, or its opening is a post like them. */
export function isThread(replies: Element, page: PageIndex): boolean {
  if (isDeclaredThread(page) || FORUM.test(`${page.title} ${page.url ?? ''}`)) return true;
  const holder = closest(replies, (outer) => outer.holds & Holds.title) ?? page.body;
  const opening = wrappersOfText(holder, replies.offset);
  return wrappersOfText(replies).some((name) => /post|comment|message|reply/i.test(name) && opening.includes(name));
}

/** The article that has the page's title, if it has ended before the element. */
const articleBefore = (element: Element, page: PageIndex) =>
  page.articles.find((one) => one.holds & Holds.title && one.prose > ARTICLE && one.end <= element.offset);

function isDiscussion(element: Element, page: PageIndex, scope: Element): boolean {
  const heading =
    element.holds & Holds.heading ? element.children.slice(0, 2).find((child) => typeof child !== 'string') : undefined;
  const isCounted = !!heading?.headingLevel && heading.length < 150 && COMMENTS_HEADING.test(textOf(heading));
  if (!isCounted && !((element.traits | traitsOf(element.id)) & Trait.comments)) return false;
  if (element.offset - scope.offset < ARTICLE && scope !== page.body && !find(element, ({ tag }) => tag === 'form'))
    return false;
  const hasComments =
    find(element, (inner) => isComment(inner) && !closest(inner, ({ isCode }) => isCode, 4)) ||
    findAll(element, isDate).length > (isCounted ? 0 : 1) ||
    (articleBefore(element, page) && !element.codeBlocks);
  return !!hasComments && !isThread(element, page);
}

/** A picture or a heading that leads to another page, with a few words on it. */
const isCard = (card: Element) =>
  card.links > card.localLinks &&
  card.length < 500 &&
  !card.codeBlocks &&
  (card.holds & Holds.image ||
    find(card, isDate) ||
    closest(firstHeading(card), (outer) => outer.length && !outer.prose && !outer.localLinks, 3));

/** A manual ends its pages with cards too, but those are neither dated nor in a blog. */
const leadsToPosts = (cards: Element, page: PageIndex) =>
  isDeclaredPost(page) ||
  find(cards, isDate) ||
  linksIn(cards).some((link) => /\/(?:blog|posts?|news|20\d\d)\//.test(page.links.get(link)?.url ?? ''));

function areTeasers(element: Element, page: PageIndex, scope: Element): boolean {
  if (element.links < 2 || element.codeBlocks || element.holds & Holds.table || element.length > 6000) return false;
  if (element.offset - scope.offset < ARTICLE || scope.end - element.end > 1500 + element.length) return false;
  const heading = firstHeading(element);
  const label = heading?.offset === element.offset ? textOf(heading).toLowerCase() : '';
  const isNamed = TEASERS.test(`${wordsOf(`${element.className} ${element.id}`)} | ${label}`);
  if (!isNamed && !(articleBefore(element, page) && leadsToPosts(element, page))) return false;
  const holdsCards = (row: Element) => {
    const cards = row.elements.filter((card) => card.tag === row.elements.at(-1)!.tag && isCard(card));
    return cards.length > 1 && element.length - cards.reduce((sum, { length }) => sum + length, 0) < 120;
  };
  return holdsCards(element) || !!find(element, (row) => row.links > 1 && holdsCards(row));
}

const SAYS_EXCEPT =
  /^\W*(?:except (?:as|where)|unless)\b.{0,30}\b(?:otherwise|noted|stated)\b.{0,120}\b(?:licen[sc]ed|under .*licen[sc]e)/i;
const NAMES_LICENCE =
  /^\W*(?:©.{0,80})?(?:all |the |this )?(?:content|text|page|work|site|documentation)\b.{0,40} is (?:licen[sc]ed|available|released) under/i;

const isLicenceLink = (link: Element) =>
  link.attr('rel')?.includes('license') || link.attr('href')?.includes('creativecommons.org/licenses/');

/** The terms that a site prints under each page. A paragraph like the others, or one under a heading, is the author's. */
export function isLicenceLine(line: Element): boolean {
  if (line.holds & (Holds.heading | Holds.list) || line.prose >= 400 || neighbour(line, -1)?.headingLevel) return false;
  if (line.tag !== 'p' && line.elements.length > 3) return false;
  if (SAYS_EXCEPT.test(textOf(line))) return true;
  if (!NAMES_LICENCE.test(textOf(line)) && (line.tag === 'p' || !linksIn(line).some(isLicenceLink))) return false;
  const isAlike = (other: Element) => other !== line && other.tag === line.tag && other.className === line.className;
  return line.tag !== 'p' || !line.parent!.elements.some(isAlike);
}

export function trailerReason(element: Element, page: PageIndex, scope: Element): string | undefined {
  if (element.holds & Holds.title || element.tag === 'p') return undefined;
  return isDiscussion(element, page, scope) ? 'comments' : areTeasers(element, page, scope) ? 'teasers' : undefined;
}
