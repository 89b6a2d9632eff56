// Rules and dots that are part of the text: underscores, strokes through words, fraction bars and bullets.
import type { Drawing } from './drawing.ts';
import { edgesOf, indexAt, markedBetween, partOf } from './letters.ts';
import { addTo } from './lines.ts';
import type { Box, Run } from './model.ts';

// All measures are in sizes of the font, and heights count up from the baseline.
const UNDERSCORE = { narrowest: 0.2, widest: 0.8, lowest: -0.25, highest: 0.1, gap: 0.25 };
const STROKE = { lowest: 0.15, highest: 0.48, overhang: 0.7 };
const FRACTION = { above: 0.9, below: 1.3, overhang: 0.35 };
const BULLET = { smallest: 0.18, largest: 0.55, lowest: 0.1, highest: 0.55, gap: 2 };
const LARGEST_ICON = 5;
/** In points. Runs are looked up by bands of this height. */
const BAND = 8;
const LARGEST_SIZE = 100;

/** Each run of the page as the parts that it has become. */
type Slot = Run[];

const heightOf = ({ top, bottom }: Box, { y, size }: Run) => (y - (top + bottom) / 2) / size;
const isWithin = (value: number, least: number, most: number) => value >= least && value <= most;
const overlaps = (box: Box, run: Run) => run.x < box.right && run.right > box.x;

const touch = (a: Box, b: Box, gap: number) =>
  a.x < b.right + gap && b.x < a.right + gap && a.top < b.bottom + gap && b.top < a.bottom + gap;

/** An underscore stands beside letters, where an underline stands under them. Returns whether the rule is one. */
function addUnderscore(rule: Box, slots: Slot[]): boolean {
  const middle = (rule.x + rule.right) / 2;
  const touches = (run: Run) =>
    isWithin((rule.right - rule.x) / run.size, UNDERSCORE.narrowest, UNDERSCORE.widest) &&
    isWithin(heightOf(rule, run), UNDERSCORE.lowest, UNDERSCORE.highest) &&
    Math.max(run.x - rule.right, rule.x - run.right) < run.size * UNDERSCORE.gap;
  const beside = slots.flatMap((slot) => slot.filter(touches).map((run) => ({ slot, run })));
  const indexIn = (run: Run) => edgesOf(run).findLastIndex((edge) => edge <= middle);
  if (!beside.length || beside.some(({ run }) => run.text[indexIn(run)]?.trim())) return false;
  const { slot, run } = beside.find((one) => one.run.x < middle && one.run.right > middle) ?? beside[0]!;
  const at = Math.max(0, indexIn(run));
  // It takes the room up to a letter that it touches, so that no space is seen between them.
  const reach = (edge: number, own: number) => (Math.abs(edge - own) < run.size * UNDERSCORE.gap ? edge : own);
  const [before, after] = [partOf(run, 0, at), partOf(run, at)];
  const x = beside.reduce((own, one) => reach(one.run.right, own), reach(before[0]?.right ?? rule.x, rule.x));
  const right = beside.reduce((own, one) => reach(one.run.x, own), reach(after[0]?.x ?? rule.right, rule.right));
  slot.splice(slot.indexOf(run), 1, ...before, { ...run, text: '_', x, right, edges: undefined }, ...after);
  return true;
}

/** A rule that only passes behind the text, as in a diagram, goes on beyond it. */
function strike(rule: Box, slots: Slot[]): void {
  const isCrossed = (run: Run) => overlaps(rule, run) && isWithin(heightOf(rule, run), STROKE.lowest, STROKE.highest);
  const crossed = slots.flat().filter(isCrossed);
  const startsAtText = crossed.some(({ x, size }) => rule.x > x - size * STROKE.overhang);
  if (!startsAtText || !crossed.some(({ right, size }) => rule.right < right + size * STROKE.overhang)) return;
  const struck = (run: Run) => markedBetween(run, indexAt(run, rule.x), indexAt(run, rule.right), { isStruck: true });
  for (const slot of slots) slot.splice(0, slot.length, ...slot.flatMap((run) => (isCrossed(run) ? struck(run) : run)));
}

/** A fraction's bar is as wide as the wider of its two parts, and both are centred on it. */
function markFraction(rule: Box, runs: Run[], rules: Box[]): void {
  const over = runs.filter((run) => overlaps(rule, run)).sort((a, b) => a.x - b.x);
  const parts = [
    over.filter((run) => isWithin(-heightOf(rule, run), 0, FRACTION.above)),
    over.filter((run) => isWithin(heightOf(rule, run), STROKE.highest, FRACTION.below)),
  ];
  if (parts.some(({ length }) => !length)) return;
  const slack = parts[0]![0]!.size * FRACTION.overhang;
  const margins = parts.map((part) => ({
    left: Math.min(...part.map(({ x }) => x)) - rule.x,
    right: rule.right - Math.max(...part.map(({ right }) => right)),
  }));
  const areCentred = margins.every(({ left, right }) => left > -slack && Math.abs(left - right) < slack);
  if (!areCentred || margins.every(({ left }) => left >= slack)) return;
  // A table's rule meets others, or has several cells along it.
  const meets = (other: Box) => other !== rule && touch(rule, other, 1);
  const hasGap = (part: Run[]) => part.some((run, at) => at && run.x - part[at - 1]!.right > run.size);
  if (!parts.some(hasGap) && !rules.some(meets)) for (const run of parts.flat()) run.isStacked = true;
}

/** Browsers draw a list's bullets as small discs, rings and squares. */
function addBullet(shape: Box, slots: Slot[], shapes: Box[]): void {
  const [width, height] = [shape.right - shape.x, shape.bottom - shape.top];
  if (Math.abs(width - height) > width / 4) return;
  const level = slots.filter(([run]) => isWithin(heightOf(shape, run!), BULLET.lowest, BULLET.highest));
  const gapTo = ([run]: Slot) => (run!.x - shape.right) / run!.size;
  const near = level.filter((slot) => gapTo(slot) < BULLET.gap && slot.at(-1)!.right > shape.x - slot[0]!.size);
  const [slot] = near.sort((a, b) => gapTo(a) - gapTo(b));
  if (!slot || gapTo(slot) < 0 || !isWithin(width / slot[0]!.size, BULLET.smallest, BULLET.largest)) return;
  // The dot of an icon's "!" has other small shapes around it.
  const { size } = slot[0]!;
  const isBeside = (other: Box) =>
    Math.max(other.right - other.x, other.bottom - other.top) < size * LARGEST_ICON &&
    Math.abs(other.top - shape.top) > 1 &&
    touch(shape, other, width / 2);
  if (shapes.some(isBeside)) return;
  slot.unshift({ ...slot[0]!, text: '•', x: shape.x, right: shape.right, edges: undefined, isStruck: undefined });
}

/** The runs, with what is drawn in and between them. */
export function withDrawnMarks(runs: Run[], { rules, shapes }: Pick<Drawing, 'rules' | 'shapes'>): Run[] {
  const slots = runs.map((run) => [run]);
  const bands = new Map<number, Slot[]>();
  for (const slot of slots) {
    const { y, size } = slot[0]!;
    const reach = Math.min(size, LARGEST_SIZE) * FRACTION.below;
    for (let band = Math.floor((y - reach) / BAND); band <= (y + reach) / BAND; band++) addTo(bands, band, slot);
  }
  const near = ({ x, right, top, bottom }: Box) => {
    const isNear = (run: Run) => run.x - right < run.size * BULLET.gap && x - run.right < run.size;
    return bands.get(Math.floor((top + bottom) / 2 / BAND))?.filter((slot) => slot.some(isNear)) ?? [];
  };
  const level = rules
    .filter(({ x, right, top, bottom, isSide }) => !isSide && right - x > bottom - top)
    .sort((a, b) => a.x - b.x);
  const others = level.filter((rule) => near(rule).length && !addUnderscore(rule, near(rule)));
  // Of two underscores before a name, only the second touches a letter.
  for (const rule of others.reverse().filter((one) => !addUnderscore(one, near(one)))) {
    markFraction(rule, near(rule).flat(), rules);
    strike(rule, near(rule));
  }
  for (const shape of shapes) addBullet(shape, near(shape), shapes);
  return slots.flat();
}
