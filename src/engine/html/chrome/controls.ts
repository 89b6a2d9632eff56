import type { PageIndex } from '../page-index.ts';
import { hasClassFor } from '../profiles.ts';
import { closest, type Element, find, firstHeading, Holds, isHeading, squash, textOf } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';
import { isOverlay } from './suspect.ts';

const PERMALINK_SIGN = /^(?:(?:[#¶§🔗⚓∞◆\s\ue000-\uf8ff]|\ufe0f)*|link|permalink|anchor)$/iu;
const CONTROL_WORD = /^(?:show|hide|expand|collapse|toggle|more|less|menu|copy|open|close)\b/i;
const ENDPOINT = /^(?:get|put|post|patch|delete|head|options) ?(?:\/|https?:)/i;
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

function isContentButton(button: Element, page: PageIndex): boolean {
  if (button.traits & Trait.copy && !(button.children.length && button.elements[0]?.tag === 'code')) return false;
  if (button.holds & Holds.heading || button.codeBlocks) return true;
  if (!button.length)
    return (
      !!(button.holds & Holds.image) &&
      /zoom|lightbox|enlarge|image/i.test(`${button.className} ${button.attr('aria-label')}`)
    );
  const heading = closest(button, isHeading, 2);
  if (heading) return button.length > heading.length / 2;
  const text = textOf(button);
  // API references make a button of each endpoint, response and property.
  const isCell = closest(button, ({ tag, length }) => (tag === 'td' || tag === 'th') && length < button.length + 12, 2);
  if (ENDPOINT.test(text) || (!CONTROL_WORD.test(text) && (isCell || find(button, ({ tag }) => tag === 'p'))))
    return true;
  const inSentence = button.parent!.hasOwnText && !/^copy\b/i.test(text);
  return inSentence || button.length > 60 || button.elements[0]?.tag === 'code' || opensContent(button, page);
}

const isTitleLine = (line: Element) => line.headingLevel || line.tag === 'dt' || line.traits & Trait.signature;

/** The link beside a heading or a signature that leads to its source or its editor. */
function isSideLink(link: Element): boolean {
  if (link.length > 14 || !SIDE_LINK.test(textOf(link))) return false;
  const owner = closest(link.parent, isTitleLine, 3);
  if (owner)
    return (
      owner.length > link.length + 2 &&
      /^\[|source|src/i.test(textOf(link.parent!.length < 16 ? link.parent! : link)) &&
      (!!link.className || link.parent!.length < 16 || textOf(link)[0] === '[')
    );
  const wrapper = closest(link.parent, firstHeading, 1);
  return !!wrapper && !wrapper.hasOwnText && wrapper.length - firstHeading(wrapper)!.length < 60 && !!link.className;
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
