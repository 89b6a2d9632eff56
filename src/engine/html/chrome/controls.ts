import { hiddenPanelOf, opensMenu } from '../openers.ts';
import type { PageIndex } from '../page-index.ts';
import { hasClassFor } from '../profiles.ts';
import { LONGEST, WRAPPERS } from '../sizes.ts';
import {
  BLOCK_TAGS,
  closest,
  type Element,
  find,
  firstHeading,
  Holds,
  isHeading,
  linksIn,
  neighbour,
  squash,
  textAfter,
  textOf,
} from '../tree/element.ts';
import { hiddenBy } from '../tree/hidden-by.ts';
import { Trait } from '../tree/traits.ts';
import { isOverlay } from './suspect.ts';

/** `#`, or ornaments such as ¶, » and 🔗. Signs of mathematics are left out, since they name operators. */
const PERMALINK_SIGN = /^(?:(?:[#∞\s]|(?![!-~])[\p{P}\p{So}\p{Co}]|\ufe0f)*|link|permalink|anchor)$/iu;
const SAYS_COPY = /^(?:copy(?:\b|cop)|[^\p{L}\p{N}]*$)|\bcopi|kopier|clipboard|копир|コピー|复制|複製|복사/iu;
/** "Show all options" folds something, and a longer text is a sentence. */
const MOST_COMMAND_WORDS = 3;
const CONTROL_WORD = /^(?:show|hide|expand|collapse|toggle|more|less|menu|copy|open|close)\b/i;
const ENDPOINT = /^(?:get|put|post|patch|delete|head|options) ?(?:\/|https?:)/i;
const BRACKETED = /^[[(].*[\])]$/;
const SIDE_LINK = /^\W*(?:edit|edit source|source|src|view source|top|docs)\W*$/i;

const offersChoices = (button: Element) => opensMenu(button) || button.role === 'combobox';

/** Whether a button is the visible title of content that it opens, as in an accordion. */
export function opensContent(button: Element, page: PageIndex): boolean {
  if (offersChoices(button)) return false;
  const isCommand = CONTROL_WORD.test(textOf(button)) && button.length <= LONGEST.command;
  // "Show the solution" says what it opens, and "Show more" does not.
  if ((!isCommand || textOf(button).split(' ').length > 2) && button.length > 2 && hiddenPanelOf(button, page))
    return true;
  if (isCommand) return false;
  if (button.attr('aria-expanded') === 'true' && /\p{L}{3}/u.test(textOf(button))) return true;
  const panel = page.targets.get(button.attr('aria-controls') ?? '');
  if (panel)
    return panel.prose >= panel.linkLength && Math.abs(panel.offset - button.offset - button.length) < LONGEST.label;
  return (
    !!(button.attr('aria-expanded') ?? closest(button, ({ traits }) => traits & Trait.disclosure, 1)) &&
    (button.length >= LONGEST.word || /\p{L}[?？]$/u.test(textOf(button)))
  );
}

/** The element or its wrapper, where that stands among the words of a sentence. */
function sentenceAround(element: Element): Element | undefined {
  const part = closest(element, ({ parent }) => !parent || parent.hasOwnText || BLOCK_TAGS.has(parent.tag), WRAPPERS);
  return part?.parent?.hasOwnText ? part : undefined;
}

function continuesSentence(element: Element): boolean {
  const part = sentenceAround(element);
  return !!part && /^\s*\p{Ll}|^[.,;:]/u.test(textAfter(part)) && part.offset > part.parent!.offset;
}

/** Whether it is all of a cell or an item, or ends a sentence that needs it, as in "Click Open". */
function isWordOfText(link: Element): boolean {
  const line = closest(link.parent, ({ tag }) => BLOCK_TAGS.has(tag), WRAPPERS);
  if (!line || !/^(?:p|li|td|dd)$/.test(line.tag)) return false;
  const others = textOf(line, (inner) => inner === link);
  return others ? /\p{L}$/u.test(others) : line.tag !== 'p';
}

/** A link that leads nowhere is a button. It is one for folding when it says so, or is an aside to a heading's words. */
function isFoldLink(link: Element, page: PageIndex): boolean {
  const href = link.attr('href')?.trim();
  const isButton = href === undefined ? link.firstAttr('onclick', 'role') : /^(?:#!?$|javascript:)/.test(href);
  if (
    !isButton ||
    !link.length ||
    link.length > LONGEST.command ||
    continuesSentence(link) ||
    page.tabStrips.has(link.parent!)
  )
    return false;
  const heading = closest(link, isHeading, WRAPPERS);
  const text = textOf(link);
  const saysFold = CONTROL_WORD.test(text.replace(/^\W+/, '')) && text.split(' ').length <= MOST_COMMAND_WORDS;
  const isBracketed =
    BRACKETED.test(text) || (link.parent!.length <= LONGEST.command && BRACKETED.test(textOf(link.parent!)));
  const isToggle = !!(link.traits & Trait.disclosure);
  if (!heading) return isBracketed ? saysFold || isToggle : saysFold && !isWordOfText(link);
  const isAside = isBracketed || isToggle || link.parent!.tag === 'small' || link.attr('onclick') !== undefined;
  // An API's page may be about a function named "open", and links the name to itself.
  const isName = squash(page.title).includes(squash(text));
  return link.offset > heading.offset + 2 && (isAside || (saysFold && !isName));
}

const FILE_NAME = /^(?:[\w.@~-]*\/)*(?:[\w.@-]*\.[a-z]\w*|\w+file)$/i;

export const namesFile = (button: Element): boolean => FILE_NAME.test(textOf(button));

/** A button above a block of code that shows which file or variant that is, often as the current choice of a menu. */
export function namesCode(button: Element): boolean {
  if (button.tag !== 'button' && button.role !== 'button') return false;
  const text = textOf(button);
  if (CONTROL_WORD.test(text) || !(offersChoices(button) || namesFile(button))) return false;
  const bar = closest(button, (outer) => outer.parent?.codeBlocks, WRAPPERS + 1);
  const code = bar && bar.length < LONGEST.title && neighbour(bar, 1, (next) => !next.length || hiddenBy(next));
  return !!code && !!(code.isCode || find(code, (inner) => inner.isCode && inner.offset === code.offset));
}

function isContentButton(button: Element, page: PageIndex): boolean {
  if (button.traits & Trait.copy && !(button.children.length && button.elements[0]?.tag === 'code')) return false;
  if (button.holds & Holds.heading || button.codeBlocks) return true;
  if (!button.length)
    return (
      !!(button.holds & Holds.image) &&
      /zoom|lightbox|enlarge|image/i.test(`${button.className} ${button.attr('aria-label')}`)
    );
  const heading = closest(button, isHeading, 2);
  if (heading) {
    const isAllWords = !/\p{L}{2}/u.test(textOf(heading, (inner) => inner === button || inner.tag === 'a'));
    const leads = button.offset === heading.offset || button.attr('aria-expanded') !== undefined;
    if (isAllWords || (leads && button.length > heading.length / 2)) return true;
    return button.end < heading.end && continuesSentence(button);
  }
  const text = textOf(button);
  // API references make a button of each endpoint, response and property.
  const isCell = closest(
    button,
    ({ tag, length }) => (tag === 'td' || tag === 'th') && length < button.length + LONGEST.word,
    2,
  );
  if (ENDPOINT.test(text) || (!CONTROL_WORD.test(text) && (isCell || find(button, ({ tag }) => tag === 'p'))))
    return true;
  const endsSentence = sentenceAround(button) && (button.parent!.hasOwnText || !CONTROL_WORD.test(text));
  const inSentence = (endsSentence && !/^copy\b/i.test(text)) || continuesSentence(button);
  if (inSentence || button.length > LONGEST.label + LONGEST.command || button.elements[0]?.tag === 'code') return true;
  return opensContent(button, page) || namesCode(button);
}

const isTitleLine = (line: Element) => line.headingLevel || line.tag === 'dt' || line.traits & Trait.signature;

/** A side link stands apart from the heading's words: before or after all of them, and not glued to a bracket. */
function isAtEdgeOf(owner: Element, link: Element): boolean {
  const isFirst = link.offset - owner.offset < 2;
  const rest = owner.length - link.length;
  return rest > 2 && (owner.end - link.end < LONGEST.mark || (isFirst && !/^\s*[(<:=]/.test(textAfter(link))));
}

/** The link beside a heading or a signature that leads to its source or its editor. */
function isSideLink(link: Element, page: PageIndex): boolean {
  if (link.length > LONGEST.word) return false;
  const owner = closest(link.parent, isTitleLine, WRAPPERS);
  const wrapper = closest(link.parent, ({ holds }) => holds & Holds.heading, 1);
  if (!(owner ?? wrapper) || !SIDE_LINK.test(textOf(link))) return false;
  const href = link.attr('href') ?? '';
  const opensEditor = /^\W*edit/i.test(textOf(link)) && /[?&/=]edit\b|editor/i.test(href);
  if (owner && opensEditor) return link.offset > owner.offset + 2 && !continuesSentence(link);
  const tag = link.parent!.length <= link.length + 2 ? link.parent! : link;
  if (owner) {
    // A link whose address ends in its own words names an entry, such as a method that is called `source`.
    const namesEntry = page.links.get(link)?.local !== undefined || /#.*(?:source|src)$/i.test(href);
    const isMarked = !!link.className || tag !== link || textOf(link)[0] === '[';
    return isMarked && !namesEntry && isAtEdgeOf(owner, link) && /^\[|source|src/i.test(textOf(tag));
  }
  const heading = wrapper && firstHeading(wrapper);
  return (
    !!heading &&
    !wrapper.hasOwnText &&
    wrapper.length - heading.length < LONGEST.label + LONGEST.command &&
    (!!link.className || opensEditor)
  );
}

function isPermalink(link: Element, page: PageIndex): boolean {
  const isNamed = link.traits & Trait.permalink;
  const pointsHere = !page.links.has(link) || page.links.get(link)!.local !== undefined || isNamed;
  if (!pointsHere || link.length >= LONGEST.word || link.attr('href') === undefined) return false;
  const text = textOf(link);
  return (!!isNamed || !/[\p{L}\p{N}]/u.test(text)) && PERMALINK_SIGN.test(text);
}

function leadsToTop(link: Element, page: PageIndex): boolean {
  const target = page.targets.get(page.links.get(link)?.local ?? '');
  return !!target && target.offset < LONGEST.mark && link.offset > LONGEST.line;
}

function linkReason(link: Element, page: PageIndex): string | undefined {
  if (isPermalink(link, page)) return 'permalink';
  if (link.length > LONGEST.label) return undefined;
  if (isSideLink(link, page)) return 'source link';
  if (isFoldLink(link, page)) return 'fold link';
  if (!link.parent!.hasOwnText && /^\W*edit (?:this )?section\W*$/i.test(textOf(link))) return 'edit link';
  const skips = link.offset < LONGEST.title && link.localLinks && /^(?:skip|jump) to /i.test(textOf(link));
  return skips ? 'skip link' : undefined;
}

/** Why a small control may be no part of the text; undefined when it is one. */
export function controlReason(element: Element, page: PageIndex): string | undefined {
  const { tag, role, traits, length } = element;
  if (tag === 'button' || (role === 'button' && tag !== 'summary' && tag !== 'a' && length <= LONGEST.command))
    return isContentButton(element, page) ? undefined : 'button';
  if (/-(?:select|combobox|picker)$/.test(tag)) return 'picker';
  const asLink =
    tag === 'a' && (traits & Trait.permalink || !(element.holds & Holds.image)) && linkReason(element, page);
  if (asLink) return asLink;
  if (tag === 'a' && !length && leadsToTop(element, page)) return 'link to the top';
  if (length > LONGEST.label) return undefined;
  // The brackets around a fold link go with it.
  if (element.links === 1 && element.prose === 2 && BRACKETED.test(textOf(element))) {
    const [link] = linksIn(element);
    if (link && isFoldLink(link, page)) return 'fold link';
  }
  if (!(traits || role) || element.holds & Holds.heading) return undefined;
  const isText = tag === 'code' || tag === 'kbd' || element.holds & Holds.image;
  if ((traits & Trait.copy || role === 'status') && !isText && SAYS_COPY.test(textOf(element))) return 'copy button';
  if (traits & Trait.permalink && length && length <= 2 && PERMALINK_SIGN.test(textOf(element))) return 'permalink';
  if (traits & Trait.icon && hasClassFor('iconFont', element)) return 'icon';
  if (isOverlay(element)) return 'overlay';
  if (traits & Trait.widget && /^\W*edit\b/i.test(textOf(element))) return 'edit link';
  return undefined;
}
