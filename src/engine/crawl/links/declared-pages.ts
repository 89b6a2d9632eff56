// The user can say that an address which the crawl skips is a page, by naming it in an include pattern.
import type { Corpus } from '../../corpus/corpus.ts';
import type { Problem } from '../../model/problem.ts';
import { sourceFor } from '../../sources/index.ts';
import { type CrawlSettings, parseSettings } from '../../sources/settings.ts';
import { compilePattern, literalOf, patternFor, patternNames } from '../../url/patterns.ts';
import { isSafeAddress } from '../../url/unsafe-link.ts';
import { parseWebUrl } from '../../url/web-url.ts';

/** Whether the crawl skipped an address by its own judgement, which the user may overrule. */
export const mayBeOverruled = ({ reason }: Problem): boolean =>
  ['unsafe', 'not-a-page', 'trap', 'other-version', 'view'].includes(reason);

export const isDeclaredPage = ({ include, pages = [] }: CrawlSettings, url: string): boolean =>
  [...pages, ...include].some((pattern) => patternNames(pattern, url));

/** Moves the include patterns that only name skipped addresses to `pages`, where they do not narrow the crawl. */
export function withDeclaredPages(settings: CrawlSettings, previous: Corpus | undefined): CrawlSettings {
  const known = previous?.settings.pages ?? [];
  const skippedUrls = previous?.problems.filter(mayBeOverruled).map(({ url }) => url) ?? [];
  // An address that is pasted as it was printed is no regular expression, and its `?` would not match.
  const isPasted = (text: string) => skippedUrls.includes(text) || (!!parseWebUrl(text) && !isSafeAddress(text));
  const given = settings.include.map((text) =>
    isPasted(text) && !compilePattern(text).test(text) ? patternFor(text) : text,
  );
  function isDeclaration(pattern: string): boolean {
    if (known.includes(pattern)) return true;
    const compiled = compilePattern(pattern);
    if (previous?.settings.include.includes(pattern) || previous?.pages.some((page) => compiled.test(page.sourceUrl)))
      return false;
    const url = parseWebUrl(literalOf(pattern), sourceFor(settings.source).address)?.href;
    return skippedUrls.some((skipped) => patternNames(pattern, skipped)) || (!!url && !isSafeAddress(url));
  }
  const declared = given.filter(isDeclaration);
  const pages = [...new Set([...known, ...(settings.pages ?? []), ...declared])];
  if (!pages.length) return settings;
  const filters = given.filter((pattern) => !declared.includes(pattern));
  const include = declared.length && !filters.length ? (previous?.settings.include ?? []) : filters;
  return parseSettings({ ...settings, include, pages });
}
