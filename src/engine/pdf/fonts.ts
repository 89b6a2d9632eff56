import type { Font, Run } from './model.ts';

const MONO_NAME = /mono(?!type)|courier|consol|typewriter|menlo|monaco|nimbusmon|^(cm|sf|ec|t1?x)\w{0,2}tt/i;
const BOLD_NAME = /bold|black|heavy|demi|[-_]medi(?!um)|^(cm|sf|ec)(ss)?(bx|b\d|sx)/i;
const ITALIC_NAME = /ital|oblique|slant|-it$|^(cm|sf|ec)(bx)?(ti|sl)/i;
const MATH_NAME = /math|^(cm|lm|r?[tp]x)(mi|sy|bsy)|^ms[ab]m|^mt(mi|sy)/i;
const MATH_EXTENSION_NAME = /^(cm|lm|[tp]x|mt)ex(?![a-z]{2})|mathextension|^mt-?extra/i;
const NARROW = /[ijlft.,:;]/;
const LEAST_SAMPLES = 4;

export function fontNamed(written: string): Font {
  const name = written.replace(/^[A-Z]{6}\+/, '');
  return {
    name,
    isMono: MONO_NAME.test(name),
    isBold: BOLD_NAME.test(name),
    isItalic: ITALIC_NAME.test(name),
    isMath: MATH_NAME.test(name),
    isMathExtension: MATH_EXTENSION_NAME.test(name),
  };
}

/** Marks the fonts whose letters all have one width, whatever they are called. */
export function findMonospaced(pages: Run[][]): void {
  const widths = new Map<Font, Map<string, number>>();
  for (const runs of pages) {
    for (const { font, text, x, right, size } of runs) {
      if (font.isMono || !/^[ -~]{2,40}$/.test(text) || !/[a-z]/i.test(text)) continue;
      const samples = widths.get(font) ?? new Map<string, number>();
      widths.set(font, samples.set(text, (right - x) / size / text.length));
    }
  }
  for (const [font, samples] of widths) {
    const sorted = [...samples.values()].sort((a, b) => a - b);
    const usual = sorted[sorted.length >> 1]!;
    const alike = [...samples].filter(([, width]) => Math.abs(width - usual) < usual * 0.004);
    font.isMono =
      alike.length >= Math.max(LEAST_SAMPLES, samples.size * 0.8) && alike.some(([text]) => NARROW.test(text));
  }
}

/** A listing that spreads its letters over wider columns leaves gaps within a name, which pdf.js takes for spaces. */
export function dropFalseSpaces(pages: Run[][]): void {
  for (const runs of pages.map((all) => all.filter(({ font }) => font.isMono))) {
    const pitchOf = ({ x, right, text }: Run) => (right - x) / text.length;
    const words = runs.filter(({ text }) => /^[!-~]{3,}$/.test(text));
    for (const run of runs.filter(({ text }) => text.includes(' '))) {
      const pitches = words.filter(({ font, size }) => font === run.font && size === run.size).map(pitchOf);
      const pitch = pitches.sort((a, b) => a - b)[pitches.length >> 1] ?? 0;
      const bare = run.text.replaceAll(' ', '');
      if (run.right - run.x < pitch * (bare.length + (run.text.length - bare.length) / 2))
        Object.assign(run, { text: bare, edges: undefined });
    }
  }
}
