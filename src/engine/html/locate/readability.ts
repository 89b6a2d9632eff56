// eslint-disable-next-line @typescript-eslint/triple-slash-reference
/// <reference path="./jsdom-parser.d.ts" />
import { Readability } from '@mozilla/readability';
import JSDOMParser from '@mozilla/readability/JSDOMParser.js';
import type { Gate } from '../gate/gate.ts';
import { substanceOf } from '../gate/substance.ts';
import { closest, contains, type Element, find, Holds, SILENT_TAGS } from '../tree/element.ts';
import { hiddenBy } from '../tree/hidden-by.ts';
import { Trait, traitsOf } from '../tree/traits.ts';

const INDEX = 'data-offprint-index';
/** Readability's time grows with both, much faster than ours. */
const MOST_ELEMENTS = 5000;
const DEEPEST = 60;
/** With less text than this, Readability gives its best guess, which may be the title alone. */
const SHORTEST_ARTICLE = 250;

const escapeXml = (text: string) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

/** The outline that Readability scores, with each element numbered. Undefined when it is too large. */
function serialise(roots: Element[], numbered: Element[]): string | undefined {
  let fits = true;
  const write = (element: Element, depth: number): string => {
    if (SILENT_TAGS.has(element.tag) || !element.length)
      return element.tag === 'br' && numbered.push(element) ? '<br/>' : '';
    if (!(fits &&= depth < DEEPEST && numbered.length < MOST_ELEMENTS)) return '';
    const tag = /^(?!body$)[a-z][a-z\d]*$/.test(element.tag) ? element.tag : 'div';
    const names = `class="${escapeXml(element.className)}" id="${escapeXml(element.id)}" role="${escapeXml(element.role)}"`;
    const open = `<${tag} ${INDEX}="${numbered.push(element) - 1}" ${names}>`;
    return `${open}${element.children.map((child) => (typeof child === 'string' ? escapeXml(child) : write(child, depth + 1))).join('')}</${tag}>`;
  };
  const body = roots.map((root) => write(root, 0)).join('');
  return fits && numbered.length < MOST_ELEMENTS
    ? `<html><head><title></title></head><body>${body}</body></html>`
    : undefined;
}

function keptByReadability(roots: Element[]): Element[] {
  const numbered: Element[] = [];
  const xhtml = serialise(roots, numbered);
  if (!xhtml) return [];
  const document = new JSDOMParser().parse(xhtml, 'http://localhost/');
  const article = new Readability(document, {
    serializer: (node) => node as HTMLElement,
    disableJSONLD: true,
    charThreshold: SHORTEST_ARTICLE,
  }).parse();
  const kept = Array.from(
    article?.content?.getElementsByTagName('*') ?? [],
    (node) => numbered[Number(node.getAttribute(INDEX) ?? NaN)],
  );
  return kept.filter(
    (element): element is Element =>
      !!element &&
      (element.tag === 'p' || element.tag === 'pre' || !element.elements.some(({ holds }) => holds & Holds.block)),
  );
}

const isGrid = ({ tag }: Element) => /^t(?:able|body|r)$/.test(tag);

const isComments = (element: Element) => (element.traits | traitsOf(element.id)) & Trait.comments;

/** Whether a part beside the article could be the author's: code, a table or text, and not links or readers' comments. */
function mayBeContent(element: Element, follows: boolean, isPost: boolean): boolean {
  if (element.holds & Holds.title) return true;
  const comments = isComments(element) ? element : find(element, isComments);
  if (isPost && (comments?.length ?? 0) > element.length / 2) return false;
  if (element.codeBlocks || element.holds & Holds.table || element.traits & (Trait.footnote | Trait.callout))
    return true;
  const isBeside =
    element.tag === 'aside' ||
    element.tag === 'footer' ||
    element.traits & (Trait.navigation | Trait.widget | Trait.footer) ||
    /related|author|bio\b|tags/i.test(element.className);
  return (
    !isBeside &&
    (element.prose > 150 ||
      (element.length > 0 && /^(?:p|[oud]l|h\d|section)$/.test(element.tag)) ||
      (!isPost && (follows || !!(element.holds & Holds.heading))))
  );
}

/**
 * Readability says where an article begins and ends. All that lies between is then read from the page's own
 * elements, because its cleaning also takes out headings, lists of links and parts of code. Of what it leaves
 * outside, whatever may be the author's is kept too. Undefined when it finds nothing.
 */
export function locateArticle(roots: Element[], isPost: boolean, gate: Gate): Element[] | undefined {
  const kept = keptByReadability(roots);
  const [first, last] = [kept[0], kept.at(-1)];
  const holder = first && last && closest(first.parent, (outer) => contains(outer, last));
  if (!holder || holder.length < SHORTEST_ARTICLE) return undefined;
  // Only a post is sure to have one run of text, with the rest outside it.
  const isSpared = (element: Element) => (isPost ? !gate.lets(element) : substanceOf(element, hiddenBy).length > 0);
  const around = (element: Element): Element[] => {
    if (!contains(element, holder))
      return mayBeContent(element, element.offset > holder.offset, isPost) || isSpared(element) ? [element] : [];
    // A table is taken apart only where it lays out the page, with most of its text in one cell.
    const isWholeTable = isGrid(element) && (isGrid(holder) || holder.prose < element.prose / 2);
    const isWhole = element === holder || element.hasOwnText || isWholeTable || /^[oud]l$/.test(element.tag);
    return isWhole ? [element] : element.elements.flatMap(around);
  };
  return roots.some((root) => contains(root, holder)) ? roots.flatMap(around) : roots;
}
