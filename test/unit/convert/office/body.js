import { convertResource } from '../../../../src/engine/formats/convert.ts';

export const convert = (bytes, name = 'file', contentType = '') =>
  convertResource({ bytes, contentType }, { url: `https://kiln.test/${name}` });

/** The Markdown without the title that a file gets from its name. */
export const bodyOf = async (bytes) => (await convert(bytes)).markdown.replace(/^# file\n\n/, '').trimEnd();
