// What a site puts after an article. It may hold code and be longer than the article, so its size says nothing.
import { memoize } from '../../base/memoize.ts';
import { isDeclaredPost, isDeclaredThread } from '../locate/json-ld.ts';
import type { PageIndex } from '../page-index.ts';
import { LONGEST, WRAPPERS } from '../sizes.ts';
import { closest, type Element, find, firstHeading, Holds, isHeading, linksIn, textOf } from '../tree/element.ts';
import { leadingLevel } from '../tree/make.ts';
import { Trait, traitsOf, wordsOf } from '../tree/traits.ts';

/** Less text than this is no article. */
const ARTICLE = 150;
/** A dozen cards. */
const LONGEST_TEASERS = 6000;
const FORUM = /\b(?:forums?|discuss(?:ions?)?|viewtopic|showthread)\b|\/(?:issues|questions|threads?)\/\d/i;
const SAYS_COMMENTS =
  /[ck]omm?ent(?:s|aires|are?|arios|ários|i|arze)?\b|\b(?:responses|replies|thoughts on|antworten|reacties)\b|коммент|コメント|评论|留言|댓글/i;
const TEASERS =
  /\b(?:(?:related|recent|recommended|popular|latest|similar|more|other) (?:posts|articles|stories|reads)|you (?:may|might) also|more from|keep reading|teasers?)\b/;
const DATE = /\b(?:19|20)\d\d\b|\b\d\d?:\d\d\b|\bago\b/;

const isDate = ({ tag }: Element) => tag === 'time';

/** The classes of the boxes around the first paragraph in it. */
function wrappersOfText(holder: Element, before = Infinity): string[] {
  const names: string[] = [];
  const text = find(
    holder,
    (inner) => inner.offset < before && inner.hasOwnText && inner.prose > LONGEST.label && !isHeading(inner),
  );
  closest(text, (outer) => outer === holder || void names.push(...outer.className.split(' ')));
  return names;
}

/** In a forum's thread the replies are the content. The page says so, or its opening is a post like them. */
function isThread(replies: Element, page: PageIndex): boolean {
  if (isDeclaredThread(page) || FORUM.test(`${page.title} ${page.url ?? ''}`)) return true;
  const holder = closest(replies, (outer) => outer.holds & Holds.title) ?? page.body;
  const opening = wrappersOfText(holder, replies.offset);
  return wrappersOfText(replies).some((name) => /post|comment|message|reply/i.test(name) && opening.includes(name));
}

/** The article that has the page's title, if it has ended before the element. */
const articleBefore = (element: Element, page: PageIndex) =>
  page.articles.find((one) => one.holds & Holds.title && one.prose > ARTICLE && one.end <= element.offset);

/** The like boxes among the parts, or within the one list or wrapper that is there. Paragraphs are an author's. */
function entriesAmong(parts: Element[]): Element[] {
  const isBox = ({ tag, length, holds, isCode }: Element) =>
    length && holds & Holds.block && !isCode && !/^(?:form|p|h\d|table|dl)$/.test(tag);
  const boxes = parts.filter(isBox);
  const [first] = boxes;
  const alike = boxes.filter(({ tag, className }) => tag === first!.tag && !className === !first!.className);
  if (alike.length > 1 || !first) return alike;
  const inner = first.tag === 'li' || first.tag === 'article' || first.hasOwnText ? [] : entriesAmong(first.elements);
  return inner.length > 1 || /^[ou]l$/.test(first.tag) ? inner : [first];
}

/** An entry that says in a line of its own who wrote it or when, or that is marked as a comment. */
function isSigned(entry: Element): boolean {
  const isByline = (inner: Element) =>
    isDate(inner) ||
    inner.tag === 'cite' ||
    (inner.length < LONGEST.label && inner.length < entry.length && !isHeading(inner) && DATE.test(textOf(inner)));
  const isMarked = /(?:^|\s)comment(?:\s|$)|comment[-_]?\d+$|\/Comment$/.test(
    `${entry.className} ${entry.attr('itemtype') ?? entry.id}`,
  );
  return isMarked || !!find(entry, isByline);
}

const namesComments = memoize((names) => !!(traitsOf(names) & Trait.comments) || SAYS_COMMENTS.test(wordsOf(names)));

const invitesMore = (part: Element): unknown =>
  part.tag === 'textarea' ? !part.length : part.holds & Holds.control && part.elements.some(invitesMore);

/**
 * Readers' comments are a run of like entries. Any one sign of them could be a changelog's, or that of a section on
 * comments, so it takes two. `names` are the class and the id of the box around them.
 */
function areReplies(parts: Element[], heading: Element | undefined, names: string, page: PageIndex): boolean {
  if (parts.every(({ holds }) => !(holds & Holds.block))) return false;
  const label = heading ? textOf(heading) : '';
  const isNamed = namesComments(names) || SAYS_COMMENTS.test(label);
  const hasField = parts.some(invitesMore);
  const entries = isNamed || hasField ? entriesAmong(parts) : [];
  // An author's entries have headings.
  if (!entries.length || entries.some((entry) => leadingLevel(entry) && !isSigned(entry))) return false;
  const isCounted = Number(/^\d+\b|\d+(?=\W*$)/.exec(label)?.[0]) === entries.length;
  const signs = [isNamed, hasField, isCounted, entries.every(isSigned)];
  return signs.filter(Boolean).length > 1 && !isThread(entries[0]!.parent!, page);
}

const looseReplies = new WeakMap<Element, number>();

/** Where comments begin that have no box of their own, but follow the last heading among the article's paragraphs. */
function startOfLooseReplies(parent: Element, page: PageIndex): number {
  if (!looseReplies.has(parent)) {
    const parts = parent.elements;
    const at = parts.findLastIndex(isHeading);
    const heading = parts[at];
    const follows = heading && heading.offset - parent.offset > ARTICLE;
    looseReplies.set(parent, follows && areReplies(parts.slice(at + 1), heading, '', page) ? heading.offset : Infinity);
  }
  return looseReplies.get(parent)!;
}

/** Whether the element is the readers' comments after the article, or one of them. */
export function isDiscussion(element: Element, page: PageIndex, scope: Element): boolean {
  const { parent } = element;
  if (!parent || element.holds & Holds.title || scope.end - parent.end > LONGEST.box) return false;
  if (element.offset - scope.offset < (scope === page.body ? LONGEST.label : ARTICLE)) return false;
  if (parent.holds & Holds.heading && element.offset >= startOfLooseReplies(parent, page)) return true;
  if (element.tag === 'p' || scope.end - element.end > LONGEST.box) return false;
  const heading = leadingLevel(element) ? firstHeading(element) : undefined;
  return areReplies(element.elements, heading, `${element.className} ${element.id}`.trim(), page);
}

/** A picture or a heading that leads to another page, with a few words on it. */
const isCard = (card: Element) =>
  card.links > card.localLinks &&
  card.length < LONGEST.notice &&
  !card.codeBlocks &&
  (card.holds & Holds.image ||
    find(card, isDate) ||
    closest(firstHeading(card), (outer) => outer.length && !outer.prose && !outer.localLinks, WRAPPERS));

/** A manual ends its pages with cards too, but those are neither dated nor in a blog. */
const leadsToPosts = (cards: Element, page: PageIndex) =>
  isDeclaredPost(page) ||
  find(cards, isDate) ||
  linksIn(cards).some((link) => /\/(?:blog|posts?|news|20\d\d)\//.test(page.links.get(link)?.url ?? ''));

export function areTeasers(element: Element, page: PageIndex, scope: Element): boolean {
  if (element.links < 2 || element.codeBlocks || element.length > LONGEST_TEASERS) return false;
  if (element.tag === 'p' || element.holds & (Holds.table | Holds.title)) return false;
  if (element.offset - scope.offset < ARTICLE || scope.end - element.end > LONGEST.box + element.length) return false;
  const heading = firstHeading(element);
  const label = heading?.offset === element.offset ? textOf(heading).toLowerCase() : '';
  const isNamed = TEASERS.test(`${wordsOf(`${element.className} ${element.id}`)} | ${label}`);
  if (!isNamed && !(articleBefore(element, page) && leadsToPosts(element, page))) return false;
  const holdsCards = (row: Element) => {
    const cards = row.elements.filter((card) => card.tag === row.elements.at(-1)!.tag && isCard(card));
    return cards.length > 1 && element.length - cards.reduce((sum, { length }) => sum + length, 0) < LONGEST.title;
  };
  return holdsCards(element) || !!find(element, (row) => row.links > 1 && holdsCards(row));
}
