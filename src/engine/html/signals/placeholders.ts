// The places in a page's content that a script may be meant to fill, such as a table whose one row says "Loading…".
import { countWords } from '../../markdown/tokens.ts';
import type { Placeholder } from '../../model/converted-page.ts';
import type { PageIndex } from '../page-index.ts';
import { LONGEST } from '../sizes.ts';
import { type Element, findAll, Holds, SILENT_TAGS, textOf, wordSet } from '../tree/element.ts';
import { hiddenBy } from '../tree/hidden-by.ts';
import { Trait, traitsOf } from '../tree/traits.ts';
import { isChromeBox, runs } from './app-shell.ts';

const BOXES = wordSet('div section table tbody ul ol dl pre p');
const FURNITURE = Trait.widget | Trait.comments | Trait.contents | Trait.icon | Trait.copy;
const WORDS_OF_A_SENTENCE = 5;
const TRAILS_OFF = /\p{L}\s*(?:…|\.\.\.)$/u;

const isFurniture = (element: Element) =>
  isChromeBox(element) || !!((element.traits | traitsOf(element.id)) & FURNITURE) || hiddenBy(element);

/** What a script finds an element by. */
const hasHook = ({ id, tag, attributes }: Element) =>
  !!id || tag.includes('-') || attributes.some(({ name }) => /^(?:data-(?!offprint)|hx-)/.test(name));

const saysBusy = (element: Element) =>
  element.attr('aria-busy') === 'true' ||
  (element.role === 'progressbar' && element.attr('aria-valuenow') === undefined) ||
  !!(element.traits & Trait.loading);

/** It has a head and no rows, or one row that has no columns. */
function lacksRows(table: Element): boolean {
  const rows = findAll(table, ({ tag }) => tag === 'tr');
  const [head, only, ...more] = rows.map((row) => row.elements);
  if (!head || more.length || head.length < 2 || head.some(({ tag }) => tag !== 'th')) return false;
  return !only || (only.length === 1 && only[0]!.length <= LONGEST.label);
}

export function placeholdersIn(roots: Element[], page: PageIndex): Placeholder[] {
  const scripts = page.scripts.filter(runs);
  let code: string | undefined;
  const isNamedInScript = ({ id }: Element) => {
    code ??= scripts.map((script) => script.children.join('')).join('\n');
    return !!id && [`'${id}'`, `"${id}"`, `#${id}`, `${id}.`].some((name) => code!.includes(name));
  };

  function judge(element: Element): Placeholder | undefined {
    const { tag, id, className, length } = element;
    const found = (isEvident: boolean) => ({ kind: `${tag}#${isEvident || length ? id : ''}.${className}`, isEvident });
    if (tag === 'table' && lacksRows(element)) return found(true);
    if (length > LONGEST.label || element.links || element.holds & (Holds.heading | Holds.image | Holds.control))
      return undefined;
    if (saysBusy(element)) return found(true);
    if (!(BOXES.has(tag) || tag.includes('-')) || !element.attributes.length) return undefined;
    const text = textOf(element);
    const trailsOff = TRAILS_OFF.test(text);
    if (!hasHook(element)) return trailsOff && !element.codeBlocks ? found(false) : undefined;
    if (trailsOff || isNamedInScript(element)) return found(true);
    // A short sample or sentence has an id so that it can be linked to.
    const isSentence = /[.:。：]$/.test(text) || (tag === 'p' && countWords(text) >= WORDS_OF_A_SENTENCE);
    return (length && element.codeBlocks) || isSentence ? undefined : found(false);
  }

  const placeholders: Placeholder[] = [];
  function visit(element: Element): void {
    const placeholder = judge(element);
    if (placeholder) placeholders.push(placeholder);
    if (placeholder?.isEvident || element.isCode) return;
    for (const child of element.children) {
      if (typeof child === 'string' || SILENT_TAGS.has(child.tag)) continue;
      if (!isFurniture(child)) visit(child);
    }
  }
  if (scripts.length) roots.forEach(visit);
  return placeholders;
}
