import { compile, type Element as CssNode } from 'stylis';
import { LIMITS } from '../../base/limits.ts';
import { memoize } from '../../base/memoize.ts';
import { tryOr } from '../../base/try-or.ts';
import { Look, restyled, signOf, type Styling, stylingOf } from '../../model/looks.ts';
import type { Element } from '../tree/element.ts';
import { matcher } from '../tree/select.ts';

export interface StyleRule extends Styling {
  /** The classes, the id or else the tag that the styled element must have, as `.name`, `#name` or `name`. */
  keys: string[];
  /** Of two rules the one with the higher rank wins, and of equals the later. */
  rank: number;
  matches(element: Element): boolean;
}

/** The page is read as a window this wide would show it. */
const WINDOW_PX = 1440;
/** Themes set these on much that the author did not stress, so only inline styles count. */
const DECORATIVE = /^(?:font-(?:weight|style|size)|visibility|left|text-indent)$/;
const SIGNS = Look.added | Look.removed | Look.ticked | Look.crossed;

export function appliesToScreen(queries: string): boolean {
  const fits = (condition: string) => {
    const [, side, size, unit] = /(min-width|max-width|width\s*[<>])[\s:=]*([\d.]+)(px|r?em)/.exec(condition) ?? [];
    if (!side) return /^\s*(?:only )?(?:screen|all|)\s*$/.test(condition);
    const isWider = WINDOW_PX >= Number(size) * (unit === 'px' ? 1 : 16);
    return isWider === /^min|>$/.test(side);
  };
  return queries.split(',').some((query) =>
    query
      .toLowerCase()
      .split(/\band\b/)
      .every(fits),
  );
}

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

function ruleOf(selector: string, styling: Styling, isImportant: boolean): StyleRule[] {
  const outline = selector.replace(/\\./g, '_').replace(/\[[^\]]*\]|\([^)]*\)/g, ':');
  const subject = /(?:\\.|[^\s>+~])*$/.exec(selector.replace(/(?<!\\)(?:\[[^\]]*\]|\([^)]*\))/g, ''))![0];
  const keys = subject.match(/(?<!\\)[.#](?:\\.|[\w-])+/g) ?? /^[a-z][\w-]*/i.exec(subject.toLowerCase());
  if (!keys) return [];
  const specificity = count(outline, /#/g) * 1e4 + count(outline, /[.:]+/g) * 100 + count(outline, /(?:^|[\s>+~])\w/g);
  let test: StyleRule['matches'] | undefined;
  return [
    {
      ...styling,
      keys: keys.map((key) => key.replaceAll('\\', '')),
      rank: specificity + (isImportant ? 1e6 : 0),
      // Most rules are never tried, and one that names a state such as `:focus-within` matches nothing.
      matches: (element) =>
        (test ??= tryOr(
          () => matcher(selector),
          () => false,
        ))(element),
    },
  ];
}

function rulesOf({ props, children }: CssNode): StyleRule[] {
  const own = { given: 0, decided: 0 };
  let [sign, isImportant] = [0, false];
  for (const node of children as CssNode[]) {
    if (node.type !== 'decl') continue;
    const property = node.props as string;
    const [value = '', important] = (node.children as string).toLowerCase().split('!');
    if (property === 'content') sign = signOf(value.trim());
    const styling = !DECORATIVE.test(property) && stylingOf(property, value.trim());
    if (!styling) continue;
    own.given = restyled(own.given, styling);
    own.decided |= styling.decided;
    isImportant ||= !!important;
  }
  if (!own.decided && !sign) return [];
  return (props as string[]).flatMap((selector) => {
    const [, owner, part] = /^(.*?)(?::(?::|(?=before|after))(.*))?$/s.exec(selector)!;
    if (part === undefined) return own.decided ? ruleOf(selector, own, isImportant) : [];
    const isDrawn = part === 'before' ? sign : part === 'after' && sign & (Look.ticked | Look.crossed);
    return isDrawn ? ruleOf(owner!, { given: sign, decided: SIGNS }, false) : [];
  });
}

function rulesIn(nodes: CssNode[]): StyleRule[] {
  return nodes.flatMap((node) => {
    if (node.type === 'rule') return rulesOf(node);
    const applies =
      node.type === '@media'
        ? appliesToScreen((node.props as string[]).join())
        : /^@(?:layer|supports)$/.test(node.type);
    return applies && Array.isArray(node.children) ? rulesIn(node.children) : [];
  });
}

const MOST_REMEMBERED = 200;

/** The rules of a sheet that bear on meaning. The pages of a site repeat their sheets. */
export const readSheet = memoize(
  (css): StyleRule[] => tryOr(() => rulesIn(compile(css)), []),
  MOST_REMEMBERED,
  LIMITS.sheetBytes,
);
