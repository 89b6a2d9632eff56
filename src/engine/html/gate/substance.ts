import { countWords } from '../../markdown/tokens.ts';
import { BLOCK_TAGS, type Element, find, SILENT_TAGS, textOf } from '../tree/element.ts';

/** A heading, code, a table or prose: what a page is read for. */
export interface Substance {
  kind: 'heading' | 'code' | 'table' | 'prose';
  element: Element;
}

/** With fewer words, and no full stop, a text is a label. */
const PROSE_WORDS = 8;
/** "Have a look at the result:" leads into a sample, and "Share this page:" into a widget. */
const LEAD_IN_WORDS = 5;
/** Among so many links, what is no sentence is a label of the menu, or its entry for the page that is open. */
const LONG_MENU = 10;
/** With fewer rows and no header, a table may only place things. */
const DATA_ROWS = 3;

/** Stands for a link among the words, since a sentence may end in one: "See the [guide]." */
const LINK = '\ufffc';

function isSentence(words: string): boolean {
  const text = words.trim();
  const end = text.slice(text.length - 2);
  if (/[\p{L})\ufffc][.。]/u.test(end)) return /\p{L}/u.test(text);
  if (/[:：]$/.test(end)) return countWords(text) >= LEAD_IN_WORDS;
  return /\p{L}[!！]/u.test(end) && /\s/.test(text);
}

export const isProse = (words: string): boolean =>
  isSentence(words) || countWords(words.replaceAll(LINK, '')) >= PROSE_WORDS;

function isDataTable(table: Element): boolean {
  const rows = table.elements
    .flatMap((part) => part.elements)
    .map((row) => row.elements.filter(({ length }) => length))
    .filter((cells) => cells.length > 1);
  const hasHeader = rows.length > 1 && rows[0]!.every(({ tag }) => tag === 'th');
  return hasHeader || (rows.length >= DATA_ROWS && table.prose > table.linkLength);
}

const isInlineCode = ({ tag, prose }: Element) => prose > 0 && (tag === 'code' || tag === 'tt' || tag === 'samp');

/** What the element is or holds of substance, apart from what `skips` names. The words of links and buttons are none. */
export function substanceOf(root: Element, skips: (inner: Element) => unknown): Substance[] {
  const found: Substance[] = [];
  const isMenu = root.links >= LONG_MENU && root.linkLength > root.prose;
  /** Returns the words that the element adds to the block around it. */
  const visit = (element: Element, isLinked: boolean): string => {
    const { tag } = element;
    if (!element.length || SILENT_TAGS.has(tag)) return '';
    if (element !== root && skips(element)) return '';
    if (element.isCode && (isLinked || find(element, (link) => link.tag === 'a' && link.length === element.length)))
      return '';
    if (element.isCode || element.headingLevel || (tag === 'table' && isDataTable(element))) {
      const kind = element.isCode ? 'code' : element.headingLevel ? 'heading' : 'table';
      if (kind !== 'heading' || /[\p{L}\p{N}]/u.test(textOf(element))) found.push({ kind, element });
      return '';
    }
    isLinked ||= tag === 'button' || (tag === 'a' && element.links > 0 && !element.elements.some(isParagraph));
    if (!isLinked && isInlineCode(element) && !isMenu) found.push({ kind: 'prose', element });
    let words = '';
    for (const child of element.children) {
      if (typeof child !== 'string') words += visit(child, isLinked);
      else if (!isLinked) words += child;
    }
    if (isLinked && tag === 'a') return LINK;
    if (element !== root && !BLOCK_TAGS.has(tag)) return tag === 'br' ? ' ' : words;
    if (isMenu ? isSentence(words) : isProse(words)) found.push({ kind: 'prose', element });
    return ' ';
  };
  visit(root, false);
  return found;
}

/** A card is a link around a title and a paragraph, and that paragraph is the author's. */
const isParagraph = ({ tag }: Element) => tag === 'p';
