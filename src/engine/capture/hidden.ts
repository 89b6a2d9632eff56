// Finds what CSS hides for good. In doubt an element stays unmarked, and the converter judges it as it would in
// the fetched HTML.
import { tryOr } from '../base/try-or.ts';
import { namesOf, styleOf } from './live-page.ts';

const WIDE_WINDOW_PX = 1440;
const NARROW_WINDOW_PX = 1024;
const NEVER_DRAWN =
  /^(html|head|body|title|meta|link|base|script|style|template|noscript|noframes|source|track|param|area|datalist|option|optgroup|rp|input|dialog|slot)$/;
const REVEALING_NAME =
  /\b(tabs?|tabbed|tab(set|pane|panel|content|item)s?|panes?|collaps\w*|accordion|disclosure|toggle\w*|expand\w*|spoiler|fold\w*|switcher|carousel|code ?group)\b/;
const SWITCH = ':scope > input:is([type=radio], [type=checkbox]), :scope > [role=tablist], :scope > * > [role=tab]';
const CONTROL = '[aria-expanded], button, [role=button], [onclick]';
const TARGET_ATTRIBUTES = ['aria-controls', 'data-target', 'data-bs-target', 'data-tab', 'href'];

type RuleOrSheet = Partial<
  Pick<CSSStyleRule & CSSImportRule, 'selectorText' | 'style' | 'media' | 'styleSheet' | 'cssRules'>
>;

/** Selectors of the rules that would show or hide something in a wider window. */
function widthDependentSelectors(root: Document | ShadowRoot, width: number): string[] {
  const selectors: string[] = [];
  const changesWhenWider = (media = '') =>
    media.includes('width') &&
    [...media.matchAll(/([\d.]+)(px|r?em)/g)].some(([, size, unit]) => {
      const breakpoint = Number(size) * (unit === 'px' ? 1 : 16);
      return breakpoint >= width && breakpoint <= WIDE_WINDOW_PX;
    });
  const visit = (holder: RuleOrSheet, dependent: boolean, outer?: string) => {
    const selector = holder.selectorText ?? outer;
    dependent ||= changesWhenWider(holder.media?.mediaText);
    if (dependent && selector && (holder.style?.display || holder.style?.visibility)) selectors.push(selector);
    try {
      for (const rule of (holder.styleSheet ?? holder).cssRules ?? []) visit(rule as RuleOrSheet, dependent, selector);
    } catch {
      // Another origin's sheet cannot be read, and might hide anything.
      if (width < NARROW_WINDOW_PX) selectors.push('*');
    }
  };
  if (width < WIDE_WINDOW_PX) for (const sheet of root.styleSheets) visit(sheet, false);
  return selectors;
}

function controlledIds(root: Document | ShadowRoot): Set<string> {
  const controls = root.querySelectorAll(
    '[aria-controls], [data-target], [data-bs-target], [data-tab], a[href^="#"]:is([role], [data-toggle], [data-bs-toggle], [aria-expanded], [class*=tab i] *)',
  );
  const targets = [...controls].flatMap((control) => TARGET_ATTRIBUTES.map((name) => control.getAttribute(name) ?? ''));
  return new Set(targets.flatMap((target) => target.split(/[\s#,]+/)).filter(Boolean));
}

function isRevealable(element: Element): boolean {
  if (element.matches('[role=tabpanel], [aria-labelledby], details > *')) return true;
  const before = element.previousElementSibling;
  if (before?.matches(CONTROL) || before?.querySelector(':scope > [aria-expanded]')) return true;
  // One of several alternatives, such as the same sample in each language.
  if (element.matches('pre, :has(pre)')) return true;
  let around: Element | null = element;
  for (let level = 0; around && around.localName !== 'body' && level < 3; level++, around = around.parentElement) {
    if (level > 0 && around.matches('[role=tabpanel]')) return false;
    if (REVEALING_NAME.test(namesOf(around)) || around.querySelector(SWITCH)) return true;
  }
  return false;
}

export const isDisplayed = (element: Element) => styleOf(element)?.display !== 'none';

function isHidden(element: Element): boolean {
  const style = styleOf(element);
  if (style?.display === 'none') return true;
  if (!style || style.visibility === 'visible') return false;
  // Visibility is inherited, and a descendant can turn it back on.
  if (!element.parentElement || styleOf(element.parentElement)?.visibility !== 'visible') return false;
  return ![...element.querySelectorAll('*')].some((inner) => styleOf(inner)?.visibility === 'visible');
}

/** Makes a test for one pass over a page; it remembers what it has read of each tree's styles. */
export function hiddenTest(windowWidth: number): (element: Element) => boolean {
  const known = new Map<Node, { ids: Set<string>; selectors: string[] }>();
  return (element) => {
    if (element.checkVisibility({ visibilityProperty: true }) || NEVER_DRAWN.test(element.localName)) return false;
    if (element.hasAttribute('hidden') || !isHidden(element) || isRevealable(element)) return false;
    const root = element.getRootNode() as Document | ShadowRoot;
    if (!known.has(root)) {
      known.set(root, { ids: controlledIds(root), selectors: widthDependentSelectors(root, windowWidth) });
    }
    const { ids, selectors } = known.get(root)!;
    return !ids.has(element.id) && !selectors.some((selector) => tryOr(() => element.matches(selector), false));
  };
}
