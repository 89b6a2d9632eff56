import { count } from '../base/plural.ts';
import type { Corpus } from './corpus.ts';
import { pageFrontmatter } from './files/frontmatter.ts';

const LISTED = 20;

/** Says where the corpus's files have what looks like a live credential. It is kept out of the manifest, which gets committed. */
export function secretsWarning(corpus: Corpus): string | undefined {
  const places = corpus.pages.flatMap((page) =>
    (page.secrets ?? []).map(
      ({ line, rule }) => `${page.outputPath}:${line + pageFrontmatter(page, corpus).split('\n').length - 1} (${rule})`,
    ),
  );
  if (!places.length) return undefined;
  const rest = places.length > LISTED ? `, and ${places.length - LISTED} more` : '';
  return `Check before you commit or share: what looks like a live credential is on ${count(places.length, 'line')}, and was left as it is. ${places.slice(0, LISTED).join(', ')}${rest}.`;
}
