// Symbol fonts such as Wingdings have their signs at the places of letters, or at those places plus F000.
import { codePoint } from 'dingbat-to-unicode';

const PRIVATE_START = 0xf000;

export const symbolAt = (font: string, place: number): string | undefined =>
  codePoint(font, place >= PRIVATE_START ? place - PRIVATE_START : place)?.string;

/** The signs that a text shows in its font. PowerPoint names a second font for those from F000 on. */
export function withSymbols(text: string, font = '', symbolFont = font): string {
  const signs = /^(?:symbol|wingdings|webdings)/i.test(font) ? /[!-\xff\uf020-\uf0ff]/g : /[\uf020-\uf0ff]/g;
  return text.replace(signs, (sign) => symbolAt(sign < '\uf000' ? font : symbolFont, sign.charCodeAt(0)) ?? sign);
}
