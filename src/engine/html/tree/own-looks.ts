import { memoize } from '../../base/memoize.ts';
import { isDrawnAsButton, Look, restyled, type Styling, stylingOf } from '../../model/looks.ts';

/** Whole class names that common style sheets give a fixed look. */
const UTILITIES: [name: RegExp, looks: number][] = [
  [/^(?:\w+[-:])?(?:inline-)?(?:flex|grid)$/, Look.row],
  [/^(?:(?:font|text|is)-)?mono(?:spaced?)?$/, Look.monospace],
  [/^whitespace-pre(?:-wrap)?$/, Look.keepsSpaces | Look.keepsLines],
  [/^whitespace-pre-line$/, Look.keepsLines],
  [/^(?:(?:text-(?:decoration-)?)?line-?through|(?:text-|is-)?strike(?:d|-?through|-?out)?|struck)$/, Look.struck],
  [/select-none|unselectable/, Look.unselectable],
  [/^bg-(?:red|rose|danger)\b/, Look.onRed],
  [/^bg-(?:green|emerald|success)\b/, Look.onGreen],
  [/^(?:text-transparent|opacity-0)$/, Look.transparent],
  [/^m[lsx]-[1-9]/, Look.gapBefore],
  [/^m[rex]-[1-9]/, Look.gapAfter],
];

export function looksOfClasses(className: string): number {
  let looks = 0;
  for (const name of className.split(/\s+/, 100))
    for (const [pattern, given] of UTILITIES) if (pattern.test(name)) looks |= given;
  return looks;
}

export const inlineStyling = memoize((style): Styling => {
  const all = { given: 0, decided: 0 };
  let isHidden = false;
  const values = new Map<string, string>();
  for (const declaration of style.toLowerCase().split(';')) {
    const [property = '', value = ''] = declaration.split(/[:!]/, 2);
    values.set(property.trim(), value.trim());
    const styling = stylingOf(property.trim(), value.trim());
    if (!styling) continue;
    // A later `display` does not undo the other ways of hiding.
    isHidden ||= property.trim() !== 'display' && !!(styling.given & Look.hidden);
    all.given = restyled(all.given, styling) | (isHidden ? Look.hidden : 0);
    all.decided |= styling.decided;
  }
  if (isDrawnAsButton((name) => values.get(name))) all.given |= Look.button;
  return all;
});
