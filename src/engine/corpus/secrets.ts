import { WAS_MASKED } from '../base/looks-random.ts';
import { count } from '../base/plural.ts';
import type { Corpus } from './corpus.ts';
import { pageFrontmatter } from './files/frontmatter.ts';
import { lineWithAnchors, linkedPlaces } from './files/linked-places.ts';

const LISTED = 20;

/** Says where the corpus's files have a placeholder for a secret. Each user has their own, so it is not in the manifest. */
export function maskedNotice(corpus: Corpus): string | undefined {
  const pages = corpus.pages.filter((page) => page.masked?.length);
  if (!pages.length) return undefined;
  const anchors = linkedPlaces(corpus);
  const places = pages.flatMap((page) => {
    const above = pageFrontmatter(page, corpus).split('\n').length - 1;
    return page.masked!.map((line) => `${page.outputPath}:${above + lineWithAnchors(line, anchors.get(page.key))}`);
  });
  const rest = places.length > LISTED ? `, and ${places.length - LISTED} more` : '';
  return `${WAS_MASKED} on ${count(places.length, 'line')}: ${places.slice(0, LISTED).join(', ')}${rest}.`;
}
