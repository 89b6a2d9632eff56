import type { Mark } from '../../content.ts';
import { DELIMITERS } from '../emphasis.ts';
import type { Rule } from '../turndown-node.ts';

export const mark: Rule<Mark['type']> = (content, { source: { type } }) => {
  const delimiter = DELIMITERS[type];
  return delimiter ? delimiter + content + delimiter : `<${type}>${content}</${type}>`;
};
