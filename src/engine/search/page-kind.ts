import type { ScannedPage } from './entries.ts';

/** The pages that have many of a query's words and seldom its answer. */
export type SideKind = 'releases' | 'index' | 'source';

const RELEASES_TITLE = /\brelease notes\b|\breleases? v?\d|\bchange ?log\b|\bwhat.s new\b/i;
const RELEASES_PATH = /(?:^|\/)(?:release-?notes|relnotes|changelogs?|whats-?new)[/.]/i;
/** "1.2.0", "[1.2.0] - 2024-05-01" or "2024-05-01 (1.2.0)", but not the numbered heading "1.2.3 Options". */
const VERSION_HEADING = /^(?:\S+ )?[[(]?v?\d+\.\d+\.\d+\b(?![\d.]*(?:\. | \p{L}))/u;
/** Code has more of these signs than a manual page that is one block of preformatted text. */
const CODE_SIGNS = { pattern: /[(){};=]/g, share: 0.018 };
const SHORTEST_LISTING = 1000;

/** `size` is the length of the page's visible text, and `labels` that of its links into the corpus. */
export function sideKindOf(
  { body, blocks, entries }: ScannedPage,
  { path, title, size, labels }: { path: string; title: string; size: number; labels: number },
): SideKind | undefined {
  const sections = entries.filter(({ kind, level }) => kind === 'heading' && level <= 3);
  const level = sections.find(({ trail }) => VERSION_HEADING.test(trail.at(-1)!))?.level;
  const peers = sections.filter((section) => section.level === level);
  const versions = peers.filter(({ trail }) => VERSION_HEADING.test(trail.at(-1)!)).length;
  if ((versions > 2 && versions > peers.length / 2) || RELEASES_TITLE.test(title) || RELEASES_PATH.test(path))
    return 'releases';
  if (labels > size / 2 && !body.includes('```')) return 'index';
  const prose = blocks.reduce((sum, { start, end }) => sum + end - start, 0);
  const isOneBlock = body.length > SHORTEST_LISTING && prose < body.length / 20 && entries.length < 3;
  return isOneBlock && (body.match(CODE_SIGNS.pattern)?.length ?? 0) > body.length * CODE_SIGNS.share
    ? 'source'
    : undefined;
}

const ASKS_FOR: Record<SideKind, RegExp> = {
  releases: /\b(?:release[sd]?|change ?log|what.s new|new in|(?:what|which) (?:changed|version)|v?\d+\.\d+)\b/i,
  index: /\b(?:contents|general index|index of)\b/i,
  source: /\b(?:source|implement\w*)\b/i,
};

export const asksFor = (query: string, kind: SideKind): boolean => ASKS_FOR[kind].test(query);
