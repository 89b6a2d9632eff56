import { modeHsl, modeOklab, modeOklch, modeRgb, parse, useMode } from 'culori/fn';

for (const mode of [modeRgb, modeHsl, modeOklab]) useMode(mode);
const toOklch = useMode(modeOklch);

/** Below this chroma a colour is a grey. The palest tints of diffs have about twice as much. */
const GREY = 0.01;

/** Hues of OKLCH in degrees. Orange and yellow, which highlight a line, lie between the two. */
const HUES = { red: (hue: number) => hue > 345 || hue < 42, green: (hue: number) => hue > 120 && hue < 180 };

/** Whether a CSS colour is some tint of red or of green. */
export function tintOf(value: string): 'red' | 'green' | undefined {
  const colour = toOklch(parse(value));
  if (!colour || colour.alpha === 0 || colour.c < GREY) return undefined;
  return (['red', 'green'] as const).find((name) => HUES[name](colour.h ?? NaN));
}
