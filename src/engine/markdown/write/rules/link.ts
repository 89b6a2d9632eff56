import { writeDestination } from '../destination.ts';
import type { Rule } from '../turndown-node.ts';

/** turndown leaves `|` and entities as they are, and escapes paired parentheses, which hides an address from grep. */
const needsOwnEscaping = (url: string | null): boolean => !url || /[^!-~]|[\\()<>|`]|&#?\w+;/.test(url);

export const autolink: Rule = {
  tags: ['A'],
  filter: (node) =>
    node.childNodes.length === 1 &&
    node.firstChild!.data === node.getAttribute('href') &&
    /^https?:[^\s<>|`]+$/.test(node.textContent),
  replacement: (url) => `<${url}>`,
};

export const linkToEscape: Rule = {
  tags: ['A'],
  filter: (node) => needsOwnEscaping(node.getAttribute('href')),
  replacement: (content, node) => `[${content}](${writeDestination(node.getAttribute('href')!)})`,
};

/** In a description, turndown leaves tags and formulas unescaped, and escapes the `_` within a name. */
export const imageToEscape: Rule = {
  tags: ['IMG'],
  filter: (node) => needsOwnEscaping(node.getAttribute('src')) || /^[^a-z]|[<$~&_]/i.test(node.getAttribute('alt')!),
  replacement(_content, node) {
    const alt = node.getAttribute('alt')!.replace(/[\\[\]`*<$~]|&(?=#?\w+;)|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&');
    return `![${alt}](${writeDestination(node.getAttribute('src')!)})`;
  },
};
