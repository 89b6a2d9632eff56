import { createHash } from 'node:crypto';
import { layout } from '../../support/site.js';

const wordFor = (seed) =>
  [...createHash('sha1').update(seed).digest().subarray(0, 6)].map((byte) => 'aeioubdgklmnrst'[byte % 15]).join('');

/** A page whose wording is its own, as `doc`'s is not. Another `edition` is another text. */
export function chapter(name, { paragraphs = 3, edition = '', ...rest } = {}) {
  const paragraph = (_, at) =>
    `<p>${Array.from({ length: 30 }, (_, word) => wordFor(`${name} ${edition} ${at} ${word}`)).join(' ')}.</p>`;
  return layout(`<h1>${name}</h1>${Array.from({ length: paragraphs }, paragraph).join('')}`, rest);
}

export const chaptersAt = (folder, list, options) =>
  Object.fromEntries(list.map((name) => [folder + name, chapter(name, options)]));
