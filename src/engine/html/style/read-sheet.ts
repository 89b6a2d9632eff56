import { compile, type Element as CssNode } from 'stylis';
import { LIMITS } from '../../base/limits.ts';
import { memoize } from '../../base/memoize.ts';
import { tryOr } from '../../base/try-or.ts';
import { isDrawnAsButton, Look, restyled, signOf, type Styling, stylingOf } from '../../model/looks.ts';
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
/** What `!important` adds to a rule's rank. A layer takes off half as much. */
const IMPORTANT = 1e7;
/** A selector whose subject is a link, or has no tag. */
const MAY_BE_LINK = /(?:^|[\s>+~])(?:a\b|[.#])[^\s>+~]*$/;
const SIGNS = Look.added | Look.removed | Look.ticked | Look.crossed;

export function appliesToScreen(queries: string): boolean {
  const fits = (condition: string) => {
    const [, side, size, unit] = /(min-width|max-width|width\s*[<>])[\s:=]*([\d.]+)(px|r?em)/.exec(condition) ?? [];
    if (!side) return /^\s*(?:only )?(?:screen|all|)\s*$/.test(condition);
    const isWider = WINDOW_PX >= Number(size) * (unit === 'px' ? 1 : 16);
    return isWider === /^min|>$/.test(side);
  };
  return queries.split(',').some((query) => {
    const [, not, conditions] = /^(\s*not\b)?(.*)/s.exec(query.toLowerCase())!;
    return conditions!.split(/\band\b/).every(fits) === !not;
  });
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
      rank: specificity + (isImportant ? IMPORTANT : 0),
      // Most rules are never tried, and one that names a state such as `:focus-within` matches nothing.
      matches: (element) =>
        (test ??= tryOr(
          () => matcher(selector),
          () => false,
        ))(element),
    },
  ];
}

/** A sheet's first value for a variable is mostly that of its light theme. */
const withVariables = (value: string, css: string) =>
  value.replace(
    /var\((--[\w-]+)\s*,?([^)]*)\)/,
    (_all, name: string, otherwise: string) => variablesOf(css).get(name) ?? otherwise,
  );

const variablesOf = memoize(
  (css) => new Map([...css.matchAll(/(--[\w-]+)\s*:([^;{}]+)/g)].reverse().map(([, name, value]) => [name!, value!])),
  1,
  LIMITS.sheetBytes,
);

function rulesOf({ props, children }: CssNode, css: string): StyleRule[] {
  const own = { given: 0, decided: 0 };
  let [sign, isImportant] = [0, false];
  const declarations = (children as CssNode[]).filter(({ type }) => type === 'decl');
  const valueOf = (name: string) =>
    declarations.findLast((node) => node.props === name)?.children as string | undefined;
  const isButton = isDrawnAsButton(valueOf) && (props as string[]).some((selector) => MAY_BE_LINK.test(selector));
  if (isButton) own.given = own.decided = Look.button;
  for (const node of declarations) {
    const property = node.props as string;
    const written = node.children as string;
    const resolved = property.startsWith('background') ? withVariables(written, css) : written;
    const [value = '', important] = resolved.toLowerCase().split('!');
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

function rulesIn(nodes: CssNode[], css: string): StyleRule[] {
  return nodes.flatMap((node) => {
    if (node.type === 'rule') return rulesOf(node, css);
    const inner = () => (Array.isArray(node.children) ? rulesIn(node.children, css) : []);
    switch (node.type) {
      case '@media':
        return appliesToScreen((node.props as string[]).join()) ? inner() : [];
      case '@supports':
        return inner();
      case '@layer':
        return inner().map((rule) => ({ ...rule, rank: rule.rank - IMPORTANT / 2 }));
      // A container's size is unknown, so its rules may show text and hide none.
      case '@container':
        return inner().filter(({ given }) => !(given & Look.hidden));
      default:
        return [];
    }
  });
}

const MOST_REMEMBERED = 200;

/** The rules of a sheet that bear on meaning. The pages of a site repeat their sheets. */
export const readSheet = memoize(
  (css): StyleRule[] => tryOr(() => rulesIn(compile(css), css), []),
  MOST_REMEMBERED,
  LIMITS.sheetBytes,
);
