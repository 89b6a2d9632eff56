import type { Rule } from '../turndown-node.ts';

export const strike: Rule = {
  filter: (node) => node.nodeName === 'DEL',
  replacement: (content) => `~~${content}~~`,
};

/** Markdown has no form for these, so they stay HTML. */
export const raisedOrLowered: Rule = {
  filter: (node) => node.nodeName === 'SUP' || node.nodeName === 'SUB',
  replacement: (content, { nodeName }) => `<${nodeName.toLowerCase()}>${content}</${nodeName.toLowerCase()}>`,
};
