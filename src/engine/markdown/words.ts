import { decodeLeniently } from '../url/web-url.ts';

export const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The words that a page would show if it echoed its address. */
export const wordsInAddress = (url: string): string[] => wordsIn(`${url} ${decodeLeniently(url)}`);

/** The page's text without the link targets, which differ with the address that it is served at. */
export const textOf = ({ markdown }: { markdown: string }): string => markdown.replace(/\]\([^\s()]*\)/g, ']');

const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/gu;

/**
 * Each run of three words within a line, by which two texts are compared in any language. Words with a digit are left
 * out, since dates and request numbers differ between equal texts.
 */
export function phrasesIn(markdown: string, phrases = new Set<string>()): Set<string> {
  for (const line of textOf({ markdown }).replace(UNSPACED, ' $& ').split('\n')) {
    const words = wordsIn(line).filter((word) => !/\d/.test(word));
    for (let at = 0; at < Math.max(words.length - 2, Math.min(words.length, 1)); at++)
      phrases.add(words.slice(at, at + 3).join(' '));
  }
  return phrases;
}

/** How much of `part` is in `whole`, from 0 to 1. */
export function shareIn(part: Set<string>, whole: Set<string>): number {
  let shared = 0;
  for (const item of part) if (whole.has(item)) shared++;
  return shared / (part.size || 1);
}
