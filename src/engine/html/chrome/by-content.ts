import { namesView } from '../../url/view-words.ts';
import {
  closest,
  type Element,
  find,
  findAll,
  firstHeading,
  Holds,
  isHeading,
  linksIn,
  textOf,
} from '../tree/element.ts';
import { turnsPages } from './page-turns.ts';
import { type ChromeRules, isLocalList, linkShare, type Suspect } from './suspect.ts';
import { isLicenceLine } from './trailers.ts';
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

/** A short line near either end of the page, outside lists and quotes. */
function edgeLine({ element, before, after }: Suspect): string {
  const isLine = element.length < 160 && (before < 300 || after < 400) && !(element.holds & Holds.heading);
  return isLine && !isNested(element) ? textOf(element) : '';
}

const isDataCell = (cell: Element) =>
  cell.tag === 'td' &&
  closest(cell, ({ tag }) => tag === 'table', 3)?.elements[0]?.elements[0]?.elements[1]?.tag === 'th';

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
  list.prose < 30 + list.links * 4 &&
  CONTENTS_LABEL.test(textOf(list, (inner) => inner.tag === 'a').replace(/[\d.]/g, ''));

/** Headings with nothing under them but links to places on the page. They would stand in the outline twice. */
function isGroupedContents(list: Element, scope: Element): boolean {
  if (list.links > list.localLinks || !(list.holds & Holds.heading) || list.holds & Holds.title) return false;
  const headings = findAll(list, isHeading);
  const sum = (measure: 'prose' | 'links') => headings.reduce((all, heading) => all + heading[measure], 0);
  if (headings.length < 2 || sum('prose') !== list.prose || sum('links') >= list.links) return false;
  const groups = new Set(headings.map((heading) => textOf(heading)));
  return !!find(scope, (inner) => inner.headingLevel && inner.offset >= list.end && groups.has(textOf(inner)));
}

/** Chrome that has no telling name, known by what it says and where it stands. */
export const BY_CONTENT: ChromeRules = {
  'table of contents': ({ element, scope }) =>
    isLocalList(element) && element.prose > 6 && (isLabelledContents(element) || isGroupedContents(element, scope)),

  'page links': ({ element }) =>
    element.links && !(element.holds & Holds.heading) && turnsPages(element) && !isNested(element),

  'site menu': ({ element, page, before }) =>
    before < 100 &&
    element.links > 2 &&
    linkShare(element) > 0.5 &&
    !page.mains.length &&
    /^(?:div|table|center|ul|p)$/.test(element.tag) &&
    !isLocalList(element) &&
    (firstHeading(page.body)?.offset ?? 0) >= element.end,

  languages: ({ element }) =>
    element.links > 2 &&
    element.prose < 30 + element.links * 2 &&
    !(element.holds & Holds.heading) &&
    linksIn(element).filter((link) => link.firstAttr('hreflang', 'lang')).length > Math.max(2, element.links * 0.6),

  'version picker': ({ element, page, scope, after }) =>
    element.links > 1 &&
    element.prose < 50 + element.links * 3 &&
    element.linkLength < element.links * 20 &&
    !(element.holds & (Holds.heading | Holds.table)) &&
    leadsToOtherVersions(element, page, element.offset < (firstHeading(scope)?.offset ?? 0), after < 400),

  'licence line': ({ element, scope, after }) =>
    after < 300 && element.length < Math.min(500, scope.length / 2) && !isNested(element) && isLicenceLine(element),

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
      element.prose < 25 &&
      element.linkLength < element.links * 12 &&
      edgeLine(suspect) &&
      linksIn(element).every(isView)
    );
  },

  imprint: (suspect) => {
    const text = suspect.after < 200 ? edgeLine(suspect) : '';
    const inContent = () => closest(suspect.element, ({ tag }) => /^(?:section|article|main)$/.test(tag), 4);
    return (GENERATED.test(text) || COPYRIGHT.test(text)) && !inContent() && standsApart(suspect.element);
  },
};
