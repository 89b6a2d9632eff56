import { namesView } from '../../url/view-words.ts';
import { FEWEST_IN_MENU, LONGEST, WRAPPERS } from '../sizes.ts';
import {
  closest,
  type Element,
  findAll,
  firstHeading,
  Holds,
  isHeading,
  linksIn,
  neighbour,
  textOf,
} from '../tree/element.ts';
import { isLicenceLine } from './licence-line.ts';
import { turnsPages } from './page-turns.ts';
import { type ChromeRules, isLocalList, isMostlyLinks, type Suspect } from './suspect.ts';
import { leadsToOtherVersions } from './version-links.ts';

const CONTENTS_LABEL =
  /^\W*(?:(?:table of |page )?contents?|on this page|in this (?:article|page|document|topic))\W*$/i;
const EDIT_LINE =
  /^\W*(?:edit|improve|view|suggest (?:an edit|changes) (?:to|on)) (?:this |the )?(?:page|doc|article|on git|source on|page source)/i;
const EDIT_ADDRESS = /^https:\/\/git(?:hub|lab)\.[^?#]+\/edit\/[^?#]+\.(?:mdx?|rst|adoc)$/;
const FURNITURE = [
  /^\W*(?:was|is|did you find) this (?:page |article |content |information )?(?:helpful|useful)/i,
  /^\W*(?:this page (?:was )?)?last (?:updated?|modified|edited|reviewed)\b(?:.*\d| on$)/i,
  /^\W*(?:last )?(?:updated|modified|edited|changed|created|saved)\b.{0,80}\b(?:second|minute|hour|day|week|month|year)s? ago\b/i,
  /^\W*(?:skip to (?:main )?(?:content|navigation)|(?:back|return|scroll) to (?:the )?top)\W*$/i,
  /^\W*(?:copy (?:page|as markdown)|on this page|report an? (?:issue|problem))\W*$/i,
];
const GENERATED =
  /^\W*(?:this (?:document|page) was )?(?:generated|built|created|made|powered|produced) (?:by|with|using|on|at|from) /i;
const COPYRIGHT = /^\W*copyright\b.*\d{4}|^©|all rights reserved\W*$/i;

/** Between its links a menu has a label, and beside each link a number or a separator. */
const hasOnlyLabel = (menu: Element) => menu.prose < LONGEST.label + menu.links * LONGEST.mark;

/** A short line near either end of the page, outside lists and quotes. */
function edgeLine({ element, before, after }: Suspect): string {
  const isLine =
    element.length < LONGEST.line && Math.min(before, after) < LONGEST.notice && !(element.holds & Holds.heading);
  return isLine && !isNested(element) ? textOf(element) : '';
}

const isDataCell = (cell: Element) =>
  cell.tag === 'td' &&
  closest(cell, ({ tag }) => tag === 'table', WRAPPERS)?.elements[0]?.elements[0]?.elements[1]?.tag === 'th';

const isNested = (element: Element) =>
  closest(element.parent, (outer) => /^(?:li|dd|dt|blockquote|th)$/.test(outer.tag) || isDataCell(outer), 2);

/** A line under a heading of its own is content; one under a rule or in a box of its own is not. */
function standsApart(element: Element): boolean {
  const siblings = element.parent!.elements;
  const previous = siblings[siblings.lastIndexOf(element) - 1];
  return element.tag === 'p'
    ? previous?.tag === 'hr' || !!previous?.className.match(/head|nav/)
    : !previous?.headingLevel;
}

const isLabelledContents = (list: Element) =>
  hasOnlyLabel(list) && CONTENTS_LABEL.test(textOf(list, (inner) => inner.tag === 'a').replace(/[\d.]/g, ''));

/** Headings with nothing under them but links to places on the page. They would stand in the outline twice. */
function isGroupedContents(list: Element, scope: Element): boolean {
  if (list.links > list.localLinks || !(list.holds & Holds.heading) || list.holds & Holds.title) return false;
  const headings = findAll(list, isHeading);
  const sum = (measure: 'prose' | 'links') => headings.reduce((all, heading) => all + heading[measure], 0);
  if (headings.length < 2 || sum('prose') !== list.prose || sum('links') >= list.links) return false;
  const later = findAll(scope, (inner) => inner.headingLevel && inner.offset >= list.end).map((inner) => textOf(inner));
  const groups = headings.filter((heading, at) => heading.end !== headings[at + 1]?.offset);
  return groups.every((heading) => later.includes(textOf(heading)));
}

/** Chrome that has no telling name, known by what it says and where it stands. */
export const BY_CONTENT: ChromeRules = {
  'table of contents': ({ element, scope }) =>
    isLocalList(element) &&
    element.prose > LONGEST.mark &&
    (isLabelledContents(element) || isGroupedContents(element, scope)),

  'page links': ({ element }) =>
    element.links && !(element.holds & Holds.heading) && turnsPages(element) && !isNested(element),

  'site menu': ({ element, page, before }) =>
    before < LONGEST.title &&
    element.links >= FEWEST_IN_MENU &&
    isMostlyLinks(element) &&
    !page.mains.length &&
    /^(?:div|table|center|ul|p)$/.test(element.tag) &&
    !isLocalList(element) &&
    (firstHeading(page.body)?.offset ?? 0) >= element.end,

  picker: ({ element, page }) => {
    const control = page.controllers.get(element.id) ?? (element.holds & Holds.list && neighbour(element, -1));
    return control && /^(?:true|menu|listbox)$/.test(control.attr('aria-haspopup') ?? '');
  },

  languages: ({ element }) =>
    element.links >= FEWEST_IN_MENU &&
    hasOnlyLabel(element) &&
    !(element.holds & Holds.heading) &&
    linksIn(element).filter((link) => link.firstAttr('hreflang', 'lang')).length > Math.max(2, element.links / 2),

  'version picker': ({ element, page, scope, after }) =>
    element.links > 1 &&
    hasOnlyLabel(element) &&
    element.linkLength < element.links * LONGEST.command &&
    !(element.holds & (Holds.heading | Holds.table)) &&
    leadsToOtherVersions(element, page, element.offset < (firstHeading(scope)?.offset ?? 0), after < LONGEST.notice),

  'licence line': ({ element, scope, after }) =>
    after < LONGEST.notice && element.length < scope.length / 2 && !isNested(element) && isLicenceLine(element),

  'page furniture': (suspect) => {
    const text = edgeLine(suspect);
    const isSentence =
      /\w\. +\w.*\.$|:$/.test(text) || (suspect.element.tag === 'p' && text.endsWith('.') && !/\d{4}/.test(text));
    if (!text || isSentence) return false;
    const { element } = suspect;
    const isOnlyLink = element.links === 1 && !element.prose;
    if (isOnlyLink && EDIT_ADDRESS.test(linksIn(element)[0]?.attr('href') ?? '')) return true;
    if (EDIT_LINE.test(text)) return element.tag !== 'p' || element.linkLength > element.prose;
    return FURNITURE.some((pattern) => pattern.test(text));
  },

  'views of the page': (suspect) => {
    const { element, page } = suspect;
    const isView = (link: Element) => {
      const suffix = page.addresses.suffixOf(page.links.get(link)?.url ?? '') ?? '';
      return /^\.\w+$/.test(suffix) || (/^[/?&]/.test(suffix) && namesView(suffix));
    };
    return (
      element.links > 1 &&
      element.prose < LONGEST.command &&
      element.linkLength < element.links * LONGEST.word &&
      edgeLine(suspect) &&
      linksIn(element).every(isView)
    );
  },

  imprint: (suspect) => {
    const text = suspect.after < LONGEST.line ? edgeLine(suspect) : '';
    const inContent = () => closest(suspect.element, ({ tag }) => /^(?:section|article|main)$/.test(tag), WRAPPERS + 1);
    return (GENERATED.test(text) || COPYRIGHT.test(text)) && !inContent() && standsApart(suspect.element);
  },
};
