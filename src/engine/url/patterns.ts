import { withoutPageEnding } from './identity.ts';

const POSIX_CLASSES: Record<string, string> = {
  alnum: 'a-zA-Z0-9',
  alpha: 'a-zA-Z',
  digit: '0-9',
  lower: 'a-z',
  space: '\\s',
  upper: 'A-Z',
  word: '\\w',
  xdigit: '0-9a-fA-F',
};

/** A JavaScript regular expression. Also takes the RE2 spellings that mdscrape's users have in their scripts. */
export function compilePattern(pattern: string): RegExp {
  const flags = /^\(\?([ims]+)\)/.exec(pattern);
  const source = pattern
    .slice(flags?.[0].length ?? 0)
    .replace(/\\.|\(\?P</g, (token) => ({ '\\A': '^', '\\z': '$', '(?P<': '(?<' })[token] ?? token)
    .replace(/\[:(\w+):\]/g, (whole, name: string) => POSIX_CLASSES[name] ?? whole);
  return new RegExp(source, flags?.[1]);
}

/** Exclude beats include, and an empty include list admits everything. */
export function patternFilter(include: string[], exclude: string[]): (text: string) => boolean {
  const [wanted, unwanted] = [include.map(compilePattern), exclude.map(compilePattern)];
  return (text) => !unwanted.some((p) => p.test(text)) && (!wanted.length || wanted.some((p) => p.test(text)));
}

export const patternFor = (url: string): string => `^${url.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}$`;

export const literalOf = (pattern: string): string => pattern.replace(/^\^|\$$|\\/g, '');

/** Whether a pattern spells out this one address, and does not just happen to match it, as `/docs/` or `log.*` would. */
export function patternNames(pattern: string, url: string): boolean {
  const { pathname, search } = new URL(url);
  const name = search ? search.slice(1) : withoutPageEnding(pathname.split('/').findLast(Boolean) ?? '');
  return !!name && literalOf(pattern).includes(name) && compilePattern(pattern).test(url);
}
