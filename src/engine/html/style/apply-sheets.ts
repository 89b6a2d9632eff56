import { Look, restyled } from '../../model/looks.ts';
import { type Element, SILENT_TAGS } from '../tree/element.ts';
import { inlineStyling } from '../tree/own-looks.ts';
import { Cascade } from './cascade.ts';
import type { SheetLink } from './imports.ts';
import { readSheet, type StyleRule } from './read-sheet.ts';

function style(element: Element, candidates: StyleRule[]): void {
  let looks = element.looks & ~Look.hidden;
  for (const rule of candidates)
    if (restyled(looks, rule) !== looks && rule.matches(element)) looks = restyled(looks, rule);
  if (looks === element.looks && !(looks & Look.hidden)) return;
  // A rule that shows it in another state, as `.panel.open` does, means that a reader can get to see it.
  const showsIt = (rule: StyleRule) =>
    rule.decided & ~rule.given & Look.hidden && /^[.#]/.test(rule.keys[0]!) && !rule.matches(element);
  const inline = inlineStyling(element.attr('style') ?? '');
  const isHidden = looks & Look.hidden && !(inline.decided & Look.hidden) && !candidates.some(showsIt);
  element.looks = restyled(looks & ~Look.hidden, inline) | (isHidden ? Look.hiddenBySheet : 0);
}

/**
 * Gives each element the looks that the page's sheets say: its `<style>` elements, and those of the `linked` sheets that
 * it names. Returns the addresses of all that it names.
 */
export function applySheets(
  root: Element,
  sheets: (string | SheetLink)[],
  linked: Record<string, string> = {},
): string[] {
  const cascade = Cascade.of(
    sheets.map((sheet) => readSheet(typeof sheet === 'string' ? sheet : (linked[sheet.url] ?? ''))),
  );
  const visit = (element: Element) => {
    const candidates = cascade.candidatesFor(element);
    if (candidates.length) style(element, candidates);
    for (const child of element.children) if (typeof child !== 'string' && !SILENT_TAGS.has(child.tag)) visit(child);
  };
  if (!cascade.isEmpty) visit(root);
  return [...new Set(sheets.flatMap((sheet) => (typeof sheet === 'string' ? [] : sheet.url)))];
}
