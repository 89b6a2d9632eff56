import { writeDestination } from '../destination.ts';
import type { Rule } from '../turndown-node.ts';

const isOwnAddress = (content: string, url: string) => content === url && /^https?:[^\s<>|`]+$/.test(url);

export const link: Rule<'link'> = (content, { source: { url } }) =>
  isOwnAddress(content, url) ? `<${url}>` : `[${content}](${writeDestination(url)})`;

export const image: Rule<'image'> = (_content, { source: { alt, url } }) =>
  `![${alt.replace(/[\\[\]`*<$~]|&(?=#?\w+;)|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&')}](${writeDestination(url)})`;
