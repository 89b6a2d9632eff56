import type { Rule } from '../turndown-node.ts';

export const strike: Rule = {
  tags: ['DEL'],
  replacement: (content) => `~~${content}~~`,
};

/** Markdown has no form for these, so they stay HTML. */
export const raisedOrLowered: Rule = {
  tags: ['SUP', 'SUB'],
  replacement: (content, { nodeName }) => `<${nodeName.toLowerCase()}>${content}</${nodeName.toLowerCase()}>`,
};
