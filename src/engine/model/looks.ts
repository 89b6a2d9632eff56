import { tintOf } from './colour.ts';

/** What an element's style says of its meaning, a bit each. */
export const Look = {
  hidden: 1 << 0,
  /** Weaker than `hidden`: another sheet, or a script, may well show it. */
  hiddenBySheet: 1 << 1,
  monospace: 1 << 2,
  keepsSpaces: 1 << 3,
  keepsLines: 1 << 4,
  unwrapped: 1 << 5,
  struck: 1 << 6,
  bold: 1 << 7,
  italic: 1 << 8,
  /** On a line of its own. */
  block: 1 << 9,
  /** Its children stand side by side, each in a box. */
  row: 1 << 10,
  gapBefore: 1 << 11,
  gapAfter: 1 << 12,
  unselectable: 1 << 13,
  /** A plus or a minus is drawn before it. */
  added: 1 << 14,
  removed: 1 << 15,
  /** A tick or a cross is drawn in it. */
  ticked: 1 << 16,
  crossed: 1 << 17,
  onRed: 1 << 18,
  onGreen: 1 << 19,
  /** It takes room and can be copied, but is not seen. */
  transparent: 1 << 20,
  /** A padded box with a fill or a border. */
  button: 1 << 21,
} as const;

/** Where the copy of a live page keeps an element's computed looks, as a number. */
export const LOOKS_MARK = 'data-offprint-looks';

/** The looks that some declarations give, among those that they decide. */
export interface Styling {
  given: number;
  decided: number;
}

const WHITE_SPACE = Look.keepsSpaces | Look.keepsLines | Look.unwrapped;
const DISPLAY = Look.hidden | Look.block | Look.row;
const MONOSPACE = /mono(?!type)|courier|consolas|menlo/;

function ofDisplay(value: string): number {
  if (value === 'none') return Look.hidden;
  if (value === 'table-cell') return Look.gapBefore | Look.gapAfter;
  const isBlock = /^(?:block|flex|grid|list-item|table|table-row)$/.test(value);
  return (isBlock ? Look.block : 0) | (/flex$|grid$/.test(value) ? Look.row : 0);
}

function ofWhiteSpace(value: string): number {
  if (value === 'pre') return WHITE_SPACE;
  if (value === 'pre-wrap' || value === 'break-spaces') return Look.keepsSpaces | Look.keepsLines;
  return value === 'pre-line' ? Look.keepsLines : value === 'nowrap' ? Look.unwrapped : 0;
}

/** A hair's breadth only tunes the type. */
const isGap = (length = '') => parseFloat(length) >= (length.endsWith('px') ? 2 : 0.1) || length.startsWith('calc(');

const when = (holds: unknown, look: number): Styling => ({ given: holds ? look : 0, decided: look });
const onlyWhen = (holds: unknown, look: number): Styling => when(holds, holds ? look : 0);

/** What one declaration does to the looks; undefined when its property has no bearing on them. Both in lower case. */
export function stylingOf(property: string, value: string): Styling | undefined {
  switch (property) {
    case 'display':
      return { given: ofDisplay(value), decided: DISPLAY | ofDisplay(value) };
    case 'white-space':
      return { given: ofWhiteSpace(value), decided: WHITE_SPACE };
    case 'font':
    case 'font-family':
      return when(MONOSPACE.test(value), Look.monospace);
    case 'font-weight':
      return when(/^(?:bold|[6-9]00)/.test(value), Look.bold);
    case 'font-style':
      return when(value === 'italic', Look.italic);
    case 'text-decoration':
    case 'text-decoration-line':
      return when(value.includes('line-through'), Look.struck);
    case 'user-select':
    case '-webkit-user-select':
      return when(value === 'none', Look.unselectable);
    case 'margin-left':
    case 'margin-inline-start':
      return when(isGap(value), Look.gapBefore);
    case 'margin-right':
    case 'margin-inline-end':
      return when(isGap(value), Look.gapAfter);
    case 'margin': {
      const [top, right = top, , left = right] = value.split(/\s+/);
      const given = (isGap(left) ? Look.gapBefore : 0) | (isGap(right) ? Look.gapAfter : 0);
      return { given, decided: Look.gapBefore | Look.gapAfter };
    }
    case 'visibility':
      return onlyWhen(value === 'hidden', Look.hidden);
    case 'font-size':
      return onlyWhen(/^0(?:px|r?em)?$/.test(value), Look.hidden);
    case 'background':
    case 'background-color': {
      const tint = tintOf(value);
      return tint === 'red' ? onlyWhen(true, Look.onRed) : onlyWhen(tint === 'green', Look.onGreen);
    }
    case 'color':
      return onlyWhen(value === 'transparent' || value === 'rgba(0, 0, 0, 0)', Look.transparent);
    case 'opacity':
      return onlyWhen(value === '0', Look.transparent);
    case 'left':
    case 'text-indent':
      return onlyWhen(/^-\d{4}/.test(value), Look.hidden);
  }
  return undefined;
}

/** By several declarations together. `valueOf` gives that of a property, in lower case. */
export function isDrawnAsButton(valueOf: (property: string) => string | undefined): boolean {
  const isSet = (...properties: string[]) =>
    properties.some(
      (name) => !/^(?:$|none|transparent|rgba\(0, 0, 0, 0\)|0(?:px)?(?: none.*)?$)/.test(valueOf(name) ?? ''),
    );
  return isSet('padding', 'padding-left', 'padding-inline') && isSet('background', 'background-color', 'border');
}

/** As written in a sheet or as computed. The last of each kind is Font Awesome's. */
const DRAWN_SIGNS: [content: RegExp, look: number][] = [
  [/^\+$/, Look.added],
  [/^[-−–]$/, Look.removed],
  [/^(?:[✓✔✅☑\uf00c]|\\0*(?:271[34]|2705|2611|f00c))$/, Look.ticked],
  [/^(?:[✗✘✕✖×❌\uf00d]|\\0*(?:271[5-8]|274c|d7|f00d))$/, Look.crossed],
];

/** The look that the `content` of an element's `::before` gives it. */
export const signOf = (content: string): number =>
  DRAWN_SIGNS.find(([sign]) => sign.test(content.slice(1, -1).trim()))?.[1] ?? 0;

export const restyled = (looks: number, { given, decided }: Styling): number => (looks & ~decided) | given;
