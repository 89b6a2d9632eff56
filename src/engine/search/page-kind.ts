import type { ScannedPage } from './entries.ts';

/** The pages that have many of a query's words and seldom its answer. */
export type SideKind = 'releases' | 'index' | 'source';

const RELEASES_TITLE = /\brelease notes\b|\breleases? v?\d|\bchange ?log\b|\bwhat.s new\b/i;
const RELEASES_PATH =
  /(?:^|\/)(?:release-?notes|relnotes|changelogs?|whats-?new)[/.]|(?:^|\/)(?:changes|history|news)\.md$/i;
const VERSION_HEADING = /^(?:\S+ )?\[?v?\d+\.\d+\.\d+\b(?!\.? \p{L})/u;
const SHORTEST_LISTING = 1000;

/** `size` is the length of the page's visible text, and `labels` that of its links into the corpus. */
export function sideKindOf(
  { body, blocks, entries }: ScannedPage,
  { path, title, size, labels }: { path: string; title: string; size: number; labels: number },
): SideKind | undefined {
  const sections = entries.filter(({ kind, level }) => kind === 'heading' && level === 2);
  const versions = sections.filter(({ trail }) => VERSION_HEADING.test(trail.at(-1)!)).length;
  if ((versions > 2 && versions > sections.length / 2) || RELEASES_TITLE.test(title) || RELEASES_PATH.test(path))
    return 'releases';
  if (labels > size / 2) return 'index';
  const prose = blocks.reduce((sum, { start, end }) => sum + end - start, 0);
  return body.length > SHORTEST_LISTING && prose < body.length / 20 && entries.length < 3 ? 'source' : undefined;
}

const ASKS_FOR: Record<SideKind, RegExp> = {
  releases: /\b(?:release[sd]?|change ?log|what.s new|new in|(?:what|which) (?:changed|version)|v?\d+\.\d+)\b/i,
  index: /\b(?:contents|general index|index of)\b/i,
  source: /\b(?:source|implement\w*)\b/i,
};

export const asksFor = (query: string, kind: SideKind): boolean => ASKS_FOR[kind].test(query);
