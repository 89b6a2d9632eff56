import { toText } from '../../base/bytes.ts';
import { withoutFrontmatter } from '../../markdown/scan/frontmatter.ts';

export interface PageBody {
  text: string;
  /** How many lines of the file stand above it. */
  linesAbove: number;
}

/** A page's Markdown without the frontmatter, whose dates and hashes would only clutter a diff. */
export function pageBody(file: string): PageBody {
  const whole = file.replaceAll('\r\n', '\n');
  const text = withoutFrontmatter(whole).replace(/^\n/, '');
  return { text, linesAbove: whole.slice(0, whole.length - text.length).split('\n').length - 1 };
}

export const bodyOf = (file: Uint8Array): string => pageBody(toText(file)).text;
