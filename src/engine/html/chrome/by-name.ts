import { hasClassFor } from '../profiles.ts';
import { FEWEST_IN_MENU, LONGEST, WRAPPERS } from '../sizes.ts';
import { closest, type Element, find, firstHeading, Holds } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';
import { type ChromeRules, isLocalList, isMostlyLinks, isOverlay, precedesTitle, type Suspect } from './suspect.ts';

function isAtEnd({ element, scope, after }: Suspect): boolean {
  const isContent = ({ traits, tag }: Element) => traits & Trait.content || /^(?:section|article|main)$/.test(tag);
  return after < scope.length / 2 && (after < LONGEST.line || !closest(element.parent, isContent));
}

/** A plain list of a chapter's own pages, which old generators call a menu, follows the chapter's text. */
function isChapterMenu(element: Element): boolean {
  const heading = hasClassFor('chapterMenu', element) && firstHeading(element.parent!);
  return !!heading && heading.offset < element.offset && !isLocalList(element);
}

/** A box that the author set beside the text of a section. It may be all links, so the gate would let it go. */
const isAuthorsSidebar = ({ className, parent, offset }: Element) =>
  hasClassFor('authorsSidebar', { className }) &&
  (parent!.tag === 'section' || /^section/.test(parent!.className)) &&
  offset > parent!.offset;

/** Links with words around them, as in "Inherited from Base", are no menu. */
const explainsLinks = (element: Element) =>
  !!find(element, (inner) => inner.tag === 'p' && inner.links && inner.hasOwnText);

/** The footer of a quotation or a card says who or since when. */
const isPartOfText = (footer: Element, scope: Element) =>
  closest(
    footer.parent,
    ({ tag, length }) =>
      /^(?:blockquote|figure|li|dd|a)$/.test(tag) || (tag === 'article' && length < scope.length / 2),
    WRAPPERS,
  );

/** A name is only a hint, so each of these also asks that the block be what its name says. */
export const BY_NAME: ChromeRules = {
  'table of contents': ({ element, traits }) =>
    traits & Trait.contents && isLocalList(element) && isMostlyLinks(element),

  overlay: ({ element, traits }) => isOverlay(element, traits),

  navigation: ({ element, traits }) =>
    traits & Trait.navigation &&
    element.links &&
    (isMostlyLinks(element) || element.prose < LONGEST.line) &&
    !isChapterMenu(element) &&
    !isAuthorsSidebar(element),

  toolbar: ({ element, traits }) =>
    traits & Trait.navigation && element.length < LONGEST.label && element.holds & Holds.control,

  sidebar: ({ element, traits }) =>
    (element.tag === 'aside' || element.role === 'complementary') &&
    !(traits & (Trait.callout | Trait.footnote)) &&
    isMostlyLinks(element) &&
    (element.links >= FEWEST_IN_MENU || isLocalList(element)) &&
    !isAuthorsSidebar(element) &&
    !(element.links < 2 * FEWEST_IN_MENU && explainsLinks(element)),

  footer: (suspect) =>
    (suspect.element.tag === 'footer' || suspect.traits & Trait.footer) &&
    !(suspect.traits & Trait.footnote) &&
    isAtEnd(suspect) &&
    !isPartOfText(suspect.element, suspect.scope) &&
    !find(suspect.element, (inner) => inner.traits & Trait.footnote),

  'site header': ({ element, traits, page, scope, before }) =>
    before <= LONGEST.title &&
    (element.tag === 'header' || traits & Trait.header) &&
    !(element.parent!.traits & Trait.callout) &&
    ((isMostlyLinks(element) && element.links > 1) || (scope === page.body && precedesTitle(element, page))),

  widget: ({ element, traits }) =>
    traits & Trait.widget &&
    !(traits & Trait.callout) &&
    element.tag !== 'td' &&
    !(element.holds & Holds.table) &&
    (element.holds & Holds.control ? element.length < LONGEST.box : element.prose < LONGEST.line),

  'not for print': ({ element, traits }) =>
    traits & Trait.unprinted &&
    !(traits & Trait.callout) &&
    element.role !== 'note' &&
    (isMostlyLinks(element) || element.length < LONGEST.label),

  comments: (suspect) =>
    suspect.traits & Trait.comments && isAtEnd(suspect) && find(suspect.element, ({ tag }) => tag === 'textarea'),

  'not for search': ({ element, traits, page, after }) =>
    (traits & Trait.unindexed || element.attr('data-nosnippet') !== undefined) &&
    !(traits & Trait.footnote) &&
    element.length < LONGEST.box &&
    (precedesTitle(element, page) ||
      (after < LONGEST.notice && !(traits & Trait.callout) && !/^(?:p|dl)$/.test(element.tag))),

  announcement: ({ element, traits, page }) =>
    traits & Trait.announcement &&
    !(traits & Trait.callout) &&
    element.length < LONGEST.notice &&
    precedesTitle(element, page),

  form: ({ element }) => element.tag === 'form' && element.prose < LONGEST.notice,
};
