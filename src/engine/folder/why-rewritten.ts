import type { Corpus } from '../corpus/corpus.ts';
import { isLocal } from '../sources/index.ts';
import { conversionOf } from '../sources/settings.ts';

/** Says why a run has other bytes for a file than the run before it, in words that follow the file's name. */
export function whyRewritten(path: string, corpus: Corpus, previous: Corpus | undefined): string {
  const [before, after] = [previous, corpus].map((one) => one?.pages.find((page) => page.outputPath === path));
  const atSource = isLocal(corpus.settings.source) ? 'changed in its source' : 'changed on the site';
  if (!previous || !before || !after) return atSource;
  const [was, is] = [previous.settings, corpus.settings];
  const isListed = (kind: 'changed' | 'reconverted') => corpus.changes[kind]?.includes(after.sourceUrl);
  const hasMoved = previous.scope !== corpus.scope;
  const withOptions = 'is written differently with the new options';

  if (hasMoved && !isListed('changed')) return 'has a new address';
  if (!hasMoved && before.key !== after.key) return 'now holds a page with another address';
  if (before.contentSha256 === after.contentSha256)
    return was.frontmatter !== is.frontmatter || was.images !== is.images
      ? withOptions
      : 'is the same page, but its links, anchors or frontmatter are now written differently';
  if (is.dependency && is.dependency.version !== was.dependency?.version)
    return `changed in version ${is.dependency.version}`;
  if (hasMoved) return 'differs at the new address';
  if (conversionOf(was) !== conversionOf(is)) return withOptions;
  return isListed('reconverted') ? 'is written differently by a newer Offprint or a changed style sheet' : atSource;
}
