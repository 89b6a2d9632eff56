import { Look, restyled } from '../../model/looks.ts';
import { type Element, findAll, SILENT_TAGS } from '../tree/element.ts';
import { inlineStyling } from '../tree/own-looks.ts';
import { appliesToScreen, readSheet, type StyleRule } from './read-sheet.ts';

/** An element is tried against no more rules than this, whatever the page's sheets hold. */
const MOST_CANDIDATES = 200;

function rulesByKey(root: Element): Map<string, [rule: StyleRule, order: number][]> {
  const byKey = new Map<string, [StyleRule, number][]>();
  let order = 0;
  const isSheetOrSilent = ({ tag }: Element) => tag !== 'head' && SILENT_TAGS.has(tag);
  for (const sheet of findAll(root, isSheetOrSilent)) {
    if (sheet.tag !== 'style' || !appliesToScreen(sheet.attr('media') ?? '')) continue;
    for (const rule of readSheet(sheet.children.join(''))) {
      for (const key of rule.keys) {
        if (!byKey.has(key)) byKey.set(key, []);
        byKey.get(key)!.push([rule, order++]);
      }
    }
  }
  return byKey;
}

function style(element: Element, candidates: StyleRule[]): void {
  let looks = element.looks & ~Look.hidden;
  let mayBeShown = false;
  for (const rule of candidates) {
    if (rule.matches(element)) looks = restyled(looks, rule);
    // A rule that shows it in another state, as `.panel.open` does, means that a reader can get to see it.
    else mayBeShown ||= !!(rule.decided & ~rule.given & Look.hidden) && /^[.#]/.test(rule.keys[0]!);
  }
  const inline = inlineStyling(element.attr('style') ?? '');
  const isHidden = looks & Look.hidden && !mayBeShown && !(inline.decided & Look.hidden);
  element.looks = restyled(looks & ~Look.hidden, inline) | (isHidden ? Look.hiddenBySheet : 0);
}

/** Gives each element the looks that the page's own `<style>` elements say. Linked sheets are not fetched. */
export function applySheets(root: Element): void {
  const byKey = rulesByKey(root);
  if (!byKey.size) return;
  const candidatesFor = (keys: string[]) =>
    keys
      .flatMap((key) => byKey.get(key) ?? [])
      .sort(([a, first], [b, second]) => a.rank - b.rank || first - second)
      .slice(-MOST_CANDIDATES)
      .map(([rule]) => rule);
  const keysOf = ({ tag, className }: Element) => [tag, ...className.split(/\s+/).map((name) => `.${name}`)];
  const known = new Map<string, Map<string, StyleRule[]>>();
  const visit = (element: Element) => {
    const { tag, className, id } = element;
    let byClass = known.get(tag);
    if (!byClass) known.set(tag, (byClass = new Map()));
    let candidates = byClass.get(className);
    if (!candidates) byClass.set(className, (candidates = candidatesFor(keysOf(element))));
    if (id && byKey.has(`#${id}`)) candidates = candidatesFor([...keysOf(element), `#${id}`]);
    if (candidates.length) style(element, candidates);
    for (const child of element.children) if (typeof child !== 'string' && !SILENT_TAGS.has(child.tag)) visit(child);
  };
  visit(root);
}
