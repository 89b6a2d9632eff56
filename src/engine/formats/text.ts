import type { Format } from './format.ts';

/** Markdown, plain text, data and source code. */
export const textFormat: Format = {
  name: 'text',
  revision: 5,
  accepts: ({ kind }) => !!kind,
  convert: async ({ text, kind }, options) =>
    kind!.kind === 'markdown'
      ? (await import('./doc-source/index.ts')).convertDocSource(text!, options)
      : (await import('./verbatim.ts')).convertVerbatim(text!, kind!, options),
};
