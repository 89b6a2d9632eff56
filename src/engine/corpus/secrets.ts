import { count } from '../base/plural.ts';
import type { Corpus } from './corpus.ts';
import { pageFrontmatter } from './files/frontmatter.ts';
import { lineWithAnchors, linkedPlaces } from './files/linked-places.ts';

const LISTED = 20;

/** Says where the corpus's files have what looks like a live credential. It is kept out of the manifest, which gets committed. */
export function secretsWarning(corpus: Corpus): string | undefined {
  const suspects = corpus.pages.filter((page) => page.secrets?.length);
  if (!suspects.length) return undefined;
  const anchors = linkedPlaces(corpus);
  const places = suspects.flatMap((page) => {
    const above = pageFrontmatter(page, corpus).split('\n').length - 1;
    return page.secrets!.map(
      ({ line, rule }) => `${page.outputPath}:${above + lineWithAnchors(line, anchors.get(page.key))} (${rule})`,
    );
  });
  const rest = places.length > LISTED ? `, and ${places.length - LISTED} more` : '';
  return `Check before you commit or share: what looks like a live credential is on ${count(places.length, 'line')}, and was left as it is. ${places.slice(0, LISTED).join(', ')}${rest}.`;
}
