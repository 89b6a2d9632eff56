// Word gives the signs of Symbol and Wingdings private codes, which are the fonts' own codes from U+F000 on.
import type { Font } from './model.ts';

const PRIVATE_BASE = 0xf000;
/** Each font's signs, in stretches by the code of the first. */
const SYMBOL = {
  0x20: ' !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼',
  0xa1: 'ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑',
};
const WINGDINGS = { 0xdf: '←→↑↓', 0xe7: '←→↑↓', 0xef: '⇦⇨⇧⇩⬄', 0xfb: '✗✓☒☑' };

const signsOf = (stretches: Record<number, string>) =>
  new Map(
    Object.entries(stretches).flatMap(([first, signs]) => [...signs].map((sign, at) => [Number(first) + at, sign])),
  );

const FONTS: [RegExp, Map<number, string>][] = [
  [/^symbol/i, signsOf(SYMBOL)],
  [/^wingdings(?![ -]?\d)/i, signsOf(WINGDINGS)],
];

export const isSymbolFont = ({ name }: Font): boolean => FONTS.some(([pattern]) => pattern.test(name));

export function withSymbols(text: string, { name }: Font): string {
  const signs = FONTS.find(([pattern]) => pattern.test(name))?.[1];
  return signs ? text.replace(/\p{Co}/gu, (code) => signs.get(code.charCodeAt(0) - PRIVATE_BASE) ?? code) : text;
}
