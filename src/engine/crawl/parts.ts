// Which of a file's operations or chapters are stored.
import { partAddress } from '../formats/parts.ts';
import { findLinks } from '../markdown/scan/links.ts';
import type { ConvertedPage } from '../model/converted-page.ts';
import type { Entry } from '../model/entry.ts';
import { skipped } from '../model/problem.ts';
import { EXCLUDED } from '../sources/source.ts';
import { pageKey } from '../url/identity.ts';
import { patternFilter } from '../url/patterns.ts';
import type { Crawl } from './context.ts';

type Part = NonNullable<ConvertedPage['parts']>[number];

/** With the shared parts, such as schemas, that the chosen ones cannot be read without. */
function withShared(chosen: Part[], candidates: Part[]): Set<Part> {
  const shared = new Map(candidates.filter(({ isShared }) => isShared).map((part) => [`#/${part.name}`, part]));
  const all = new Set(chosen);
  for (const { markdown } of chosen.length < candidates.length ? all : [])
    for (const { url } of findLinks(markdown)) if (shared.has(url)) all.add(shared.get(url)!);
  return all;
}

/** The parts that the patterns and the page limit leave, and an entry for each of the others. */
export function chooseParts({ run, frontier }: Crawl, parts: Part[], fileUrl: string, depth: number) {
  const { include, exclude, maxPages } = run.settings;
  const addressOf = ({ name }: Part) => partAddress(name, fileUrl);
  const [isAllowed, isIncluded] = [patternFilter([], exclude), patternFilter(include, [])];
  const allowed = parts.filter((part) => isAllowed(addressOf(part)));
  const wanted = withShared(
    allowed.filter((part) => isIncluded(fileUrl) || isIncluded(addressOf(part))),
    allowed,
  );
  // The file's own page takes one place. Its parts are counted already if it is being read again.
  const counted = parts.filter((part) => frontier.get(pageKey(addressOf(part)))?.outcome.state === 'page').length;
  const chosen = new Set(
    parts.filter((part) => wanted.has(part)).slice(0, Math.max(0, maxPages - frontier.tally.pages + counted - 1)),
  );
  const leftOut = parts
    .filter((part) => !chosen.has(part))
    .map((part): Entry => {
      const origin = { url: addressOf(part), depth };
      const outcome = wanted.has(part)
        ? skipped(origin, 'page-limit', `Past the limit of ${maxPages} pages`)
        : skipped(origin, EXCLUDED.reason, EXCLUDED.message);
      return { key: pageKey(origin.url), ...origin, outcome };
    });
  return { chosen: [...chosen], leftOut };
}
