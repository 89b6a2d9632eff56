import type { Convert, Format } from './format.ts';

export const htmlFormat: Format = { name: 'html', revision: 5, accepts: ({ kind }) => kind?.kind === 'html' };

export const fromHtml: Convert = async ({ text }, options) =>
  (await import('../html/convert.ts')).convertHtml(text!, options);
