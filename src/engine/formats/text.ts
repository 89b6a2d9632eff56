import type { Format } from './format.ts';

/** Markdown, plain text, data and source code. */
export const textFormat: Format = {
  name: 'text',
  revision: 4,
  accepts: ({ kind }) => !!kind,
  convert: async ({ text, kind }, options) => (await import('./verbatim.ts')).convertVerbatim(text!, kind!, options),
};
