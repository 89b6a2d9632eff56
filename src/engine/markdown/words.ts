import { decodeLeniently } from '../url/web-url.ts';

export const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The words that a page would show if it echoed its address. */
export const wordsInAddress = (url: string): string[] => wordsIn(`${url} ${decodeLeniently(url)}`);
