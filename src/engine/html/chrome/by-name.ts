import { hasClassFor } from '../profiles.ts';
import { closest, type Element, find, firstHeading, Holds, textOf } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';
import {
  type ChromeRules,
  hasSentence,
  isLocalList,
  isOverlay,
  isRemark,
  linkShare,
  precedesTitle,
} from './suspect.ts';
import { isThread } from './trailers.ts';

const isSection = (element: Element) => element.holds & Holds.heading && hasSentence(element);

function isAtEnd(element: Element, scope: Element, after: number): boolean {
  const isContent = ({ traits, tag }: Element) => traits & Trait.content || /^(?:section|article|main)$/.test(tag);
  return after < Math.min(400, scope.length / 5) || (after < scope.length / 2 && !closest(element.parent, isContent));
}

/** A plain list of a chapter's own pages, which old generators call a menu, follows the chapter's text. */
function isChapterMenu(element: Element): boolean {
  const heading = hasClassFor('chapterMenu', element) && firstHeading(element.parent!);
  return !!heading && heading.offset < element.offset && !isLocalList(element);
}

/** A box that the author set beside the text of a section. */
const isAuthorsSidebar = ({ className, parent, offset }: Element) =>
  hasClassFor('authorsSidebar', { className }) &&
  (parent!.tag === 'section' || /^section/.test(parent!.className)) &&
  offset > parent!.offset;

/** Links with words around them, as in "Inherited from Base", are no menu. */
const explainsLinks = (element: Element) =>
  !!find(element, (inner) => inner.tag === 'p' && inner.links && inner.hasOwnText);

const endsSentence = (element: Element) =>
  element.tag !== 'label' && element.hasOwnText && element.length > 8 && /[.。]$/.test(textOf(element));

/** A widget asks for a click or gives a date. Text under a heading, or a sentence about code, does neither. */
const onlyTells = (element: Element) =>
  !element.links && (!!(element.holds & Holds.heading) || !!find(element, ({ tag }) => tag === 'code'));

/** API references describe each parameter beside a field for trying it. Such a form has no button to send it. */
const describesFields = (form: Element) =>
  !!find(form, endsSentence) &&
  !find(form, (inner) =>
    /^(?:submit|password|email|search)$/.test(inner.attr('type') ?? (inner.tag === 'button' ? 'submit' : '')),
  );

/** A name is only a hint, so each of these also asks that the block be what its name says. */
export const BY_NAME: ChromeRules = {
  'table of contents': ({ element, traits }) =>
    traits & Trait.contents && isLocalList(element) && linkShare(element) > 0.5,

  overlay: ({ element, traits }) => isOverlay(element, traits) && !isSection(element),

  navigation: ({ element, traits }) =>
    traits & Trait.navigation &&
    element.links &&
    (linkShare(element) > 0.5 || (element.prose < 200 && !hasSentence(element))) &&
    !isChapterMenu(element) &&
    !isAuthorsSidebar(element),

  toolbar: ({ element, traits }) => traits & Trait.navigation && element.length < 40 && element.holds & Holds.control,

  sidebar: ({ element, traits }) =>
    (element.tag === 'aside' || element.role === 'complementary') &&
    !(traits & (Trait.callout | Trait.footnote)) &&
    linkShare(element) > 0.5 &&
    (element.links > 2 || isLocalList(element)) &&
    !isAuthorsSidebar(element) &&
    !(element.links < 6 && explainsLinks(element)),

  footer: ({ element, traits, scope, after }) =>
    (element.tag === 'footer' || traits & Trait.footer) &&
    !(traits & Trait.footnote) &&
    isAtEnd(element, scope, after) &&
    !(element.holds & Holds.table && !element.links && find(element, ({ tag }) => tag === 'th')) &&
    !closest(element.parent, ({ tag }) => /^(?:blockquote|figure|li|dd|a)$/.test(tag), 3) &&
    !closest(element.parent, ({ tag, length }) => tag === 'article' && length < scope.length / 3, 1) &&
    !find(element, (inner) => inner.traits & Trait.footnote),

  'site header': ({ element, traits, page, scope, before }) => {
    if (before > 100 || !(element.tag === 'header' || traits & Trait.header) || element.parent!.traits & Trait.callout)
      return false;
    return (
      (linkShare(element) > 0.5 && element.links > 1 && !isRemark(element)) ||
      (scope === page.body && precedesTitle(element, page) && !(element.holds & Holds.title && hasSentence(element)))
    );
  },

  widget: ({ element, traits }) =>
    traits & Trait.widget &&
    !(traits & Trait.callout) &&
    element.tag !== 'td' &&
    !(element.holds & Holds.table) &&
    (element.holds & Holds.control
      ? element.length < 1500
      : !isSection(element) && element.prose < 120 && !onlyTells(element)),

  'not for print': ({ element, traits }) =>
    traits & Trait.unprinted &&
    !(traits & Trait.callout) &&
    element.role !== 'note' &&
    !hasSentence(element) &&
    !(element.holds & Holds.heading) &&
    (linkShare(element) > 0.5 || element.length < 60),

  comments: ({ element, traits, page, scope, after }) =>
    traits & Trait.comments &&
    isAtEnd(element, scope, after) &&
    (element.holds & Holds.control ||
      find(element, ({ tag, className }) => tag === 'time' || /\bcomment\b/.test(className))) &&
    !isThread(element, page),

  'not for search': ({ element, traits, page, after }) =>
    (traits & Trait.unindexed || element.attr('data-nosnippet') !== undefined) &&
    !(traits & Trait.footnote) &&
    element.length < 600 &&
    !(element.holds & Holds.table) &&
    (precedesTitle(element, page) || (after < 400 && !(traits & Trait.callout) && !/^(?:p|dl)$/.test(element.tag))),

  announcement: ({ element, traits, page }) =>
    traits & Trait.announcement && !(traits & Trait.callout) && element.length < 400 && precedesTitle(element, page),

  form: ({ element }) =>
    element.tag === 'form' &&
    element.prose < 300 &&
    !(element.holds & Holds.table && element.prose > 60) &&
    !isSection(element) &&
    !describesFields(element),
};
