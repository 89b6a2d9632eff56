import type { PageIndex } from '../page-index.ts';
import { hasClassFor } from '../profiles.ts';
import {
  BLOCK_TAGS,
  closest,
  type Element,
  find,
  firstHeading,
  Holds,
  isHeading,
  linksIn,
  squash,
  textAfter,
  textOf,
} from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';
import { isOverlay } from './suspect.ts';

const PERMALINK_SIGN = /^(?:(?:[#¶§🔗⚓∞◆\s\ue000-\uf8ff]|\ufe0f)*|link|permalink|anchor)$/iu;
const CONTROL_WORD = /^(?:show|hide|expand|collapse|toggle|more|less|menu|copy|open|close)\b/i;
const ENDPOINT = /^(?:get|put|post|patch|delete|head|options) ?(?:\/|https?:)/i;
const BRACKETED = /^[[(].*[\])]$/;
const SIDE_LINK = /^\W*(?:edit|edit source|source|src|view source|top|docs)\W*$/i;

/** Whether a button is the visible title of content that it opens, as in an accordion. */
export function opensContent(button: Element, page: PageIndex): boolean {
  if ((button.attr('aria-haspopup') ?? 'false') !== 'false' || button.role === 'combobox') return false;
  if (CONTROL_WORD.test(textOf(button)) && button.length < 25) return false;
  if (button.attr('aria-expanded') === 'true' && /\p{L}{3}/u.test(textOf(button))) return true;
  const panel = page.targets.get(button.attr('aria-controls') ?? '');
  if (panel) return panel.prose >= panel.linkLength && Math.abs(panel.offset - button.offset - button.length) < 40;
  return (
    !!(button.attr('aria-expanded') ?? closest(button, ({ traits }) => traits & Trait.disclosure, 1)) &&
    (button.length > 12 || /\p{L}[?？]$/u.test(textOf(button)))
  );
}

/** The element or its wrapper, where that stands among the words of a sentence. */
export function sentenceAround(element: Element): Element | undefined {
  const part = closest(element, ({ parent }) => !parent || parent.hasOwnText || BLOCK_TAGS.has(parent.tag), 3);
  return part?.parent?.hasOwnText ? part : undefined;
}

function continuesSentence(element: Element): boolean {
  const part = sentenceAround(element);
  return !!part && /^\s*\p{Ll}|^[.,;:]/u.test(textAfter(part)) && part.offset > part.parent!.offset;
}

/** Whether it is all of a cell or an item, or ends a sentence that needs it, as in "Click Open". */
function isWordOfText(link: Element): boolean {
  const line = closest(link.parent, ({ tag }) => BLOCK_TAGS.has(tag), 3);
  if (!line || !/^(?:p|li|td|dd)$/.test(line.tag)) return false;
  const others = textOf(line, (inner) => inner === link);
  return others ? /\p{L}$/u.test(others) : line.tag !== 'p';
}

/** A link that leads nowhere is a button. It is one for folding when it says so, or is an aside to a heading's words. */
function isFoldLink(link: Element, page: PageIndex): boolean {
  const href = link.attr('href')?.trim();
  const isButton = href === undefined ? link.firstAttr('onclick', 'role') : /^(?:#!?$|javascript:)/.test(href);
  if (!isButton || !link.length || link.length > 24 || continuesSentence(link) || page.tabStrips.has(link.parent!))
    return false;
  const heading = closest(link, isHeading, 3);
  const text = textOf(link);
  const saysFold = CONTROL_WORD.test(text.replace(/^\W+/, '')) && text.split(' ').length < 4;
  const isBracketed = BRACKETED.test(text) || (link.parent!.length < 30 && BRACKETED.test(textOf(link.parent!)));
  const isToggle = !!(link.traits & Trait.disclosure);
  if (!heading) return isBracketed ? saysFold || isToggle : saysFold && !isWordOfText(link);
  const isAside = isBracketed || isToggle || link.parent!.tag === 'small' || link.attr('onclick') !== undefined;
  // An API's page may be about a function named "open", and links the name to itself.
  const isName = squash(page.title).includes(squash(text));
  return link.offset > heading.offset + 2 && (isAside || (saysFold && !isName));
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
  const isCell = closest(button, ({ tag, length }) => (tag === 'td' || tag === 'th') && length < button.length + 12, 2);
  if (ENDPOINT.test(text) || (!CONTROL_WORD.test(text) && (isCell || find(button, ({ tag }) => tag === 'p'))))
    return true;
  const endsSentence = sentenceAround(button) && (button.parent!.hasOwnText || !CONTROL_WORD.test(text));
  const inSentence = (endsSentence && !/^copy\b/i.test(text)) || continuesSentence(button);
  return inSentence || button.length > 60 || button.elements[0]?.tag === 'code' || opensContent(button, page);
}

const isTitleLine = (line: Element) => line.headingLevel || line.tag === 'dt' || line.traits & Trait.signature;

/** The link beside a heading or a signature that leads to its source or its editor. */
function isSideLink(link: Element): boolean {
  if (link.length > 14 || !SIDE_LINK.test(textOf(link))) return false;
  const owner = closest(link.parent, isTitleLine, 3);
  const opensEditor = /^\W*edit/i.test(textOf(link)) && /[?&/=]edit\b|editor/i.test(link.attr('href') ?? '');
  if (owner && opensEditor) return link.offset > owner.offset + 2 && !continuesSentence(link);
  if (owner)
    return (
      owner.length > link.length + 2 &&
      /^\[|source|src/i.test(textOf(link.parent!.length < 16 ? link.parent! : link)) &&
      (!!link.className || link.parent!.length < 16 || textOf(link)[0] === '[')
    );
  const wrapper = closest(link.parent, firstHeading, 1);
  return (
    !!wrapper &&
    !wrapper.hasOwnText &&
    wrapper.length - firstHeading(wrapper)!.length < 60 &&
    (!!link.className || opensEditor)
  );
}

/** Why a small control is no part of the text; undefined when it is. */
export function inlineChromeReason(element: Element, page: PageIndex): string | undefined {
  const { tag, traits, length } = element;
  if (tag === 'button' || (element.role === 'button' && tag !== 'summary' && tag !== 'a' && length < 30)) {
    return isContentButton(element, page) ? undefined : 'button';
  }
  if (tag === 'a' && !(element.holds & Holds.image && !(traits & Trait.permalink))) {
    const address = page.links.get(element);
    const pointsHere = !address || address.local !== undefined || traits & Trait.permalink;
    if (pointsHere && length < 10 && element.attr('href') !== undefined) {
      const text = textOf(element);
      if (PERMALINK_SIGN.test(text) && (!squash(text) || traits & Trait.permalink)) return 'permalink';
    }
    if (isSideLink(element)) return 'source link';
    if (isFoldLink(element, page)) return 'fold link';
    if (length < 20 && !element.parent!.hasOwnText && /^\W*edit (?:this )?section\W*$/i.test(textOf(element)))
      return 'edit link';
    if (
      length < 30 &&
      address?.local !== undefined &&
      /^(?:skip|jump) to /i.test(textOf(element)) &&
      element.offset < 100
    )
      return 'skip link';
  }
  // The brackets around such a link go with it.
  if (element.links === 1 && element.prose === 2 && length < 30 && BRACKETED.test(textOf(element))) {
    const [link] = linksIn(element);
    if (link && isFoldLink(link, page)) return 'fold link';
  }
  if (!traits || length > 40 || element.codeBlocks || element.holds & Holds.heading) return undefined;
  if (
    traits & Trait.copy &&
    /^(?:copy(?:\b|cop)|copied|[^\p{L}\p{N}]*$)/iu.test(textOf(element)) &&
    tag !== 'code' &&
    tag !== 'kbd' &&
    !(element.holds & Holds.image)
  )
    return 'copy button';
  if (traits & Trait.permalink && length && length < 3 && PERMALINK_SIGN.test(textOf(element))) return 'permalink';
  if (traits & Trait.icon && hasClassFor('iconFont', element)) return 'icon';
  if (isOverlay(element)) return 'overlay';
  if (traits & Trait.widget && /^\W*edit\b/i.test(textOf(element))) return 'edit link';
  return undefined;
}
