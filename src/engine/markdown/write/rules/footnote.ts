import type { Rule } from '../turndown-node.ts';
import { asBlock, hang, trimNewlines } from './lines.ts';

export const footnoteMarker: Rule<'footnote-marker'> = (_content, { source }) => `[^${source.label}]`;

export const footnote: Rule<'footnote'> = (content, { source }) =>
  asBlock(`[^${source.label}]: ${hang(trimNewlines(content), 4)}`);
