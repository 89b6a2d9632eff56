// What agents are told of the corpora. They obey this text, so a site's words enter it only as a short, plain name.
import { basename } from 'node:path';
import type { CorpusReader } from '../corpora/reader.ts';
import { describeContents } from '../dependencies/contents.ts';

const MOST_LISTED = 40;
const PLAIN_NAME =
  /^(?=.{1,40}$)@?[\p{L}\p{N}][\p{L}\p{N}_+#-]*(?:(?:\.(?=\d|js\b)|[ /])[\p{L}\p{N}][\p{L}\p{N}_+#-]*){0,5}$/u;
const PLAIN_VERSION = /^\d[\w.+!-]{0,29}$/;
const MOST_WORDS = 4;

const isPlain = (name: string): boolean => PLAIN_NAME.test(name) && name.split(' ').length <= MOST_WORDS;
const plainVersion = (version = ''): string | undefined => (PLAIN_VERSION.test(version) ? version : undefined);

/** With an empty label, a corpus is known by its folder's name. */
type Listed = Pick<CorpusReader, 'dir' | 'label'>;

function lineOf(corpus: Listed, path: string): string {
  const { title = '', version, dependency } = corpus.label();
  // A longer title is not cut, since its start may be an order too.
  const name = [title, basename(corpus.dir)].find(isPlain);
  const shown = plainVersion(dependency?.version ?? version);
  const facts = [
    name && `"${name}"`,
    shown && !name?.includes(shown) && shown,
    dependency && `(${describeContents(dependency)})`,
  ];
  return `- ${facts.filter(Boolean).join(' ') || 'A manual'}: \`${path.replace(/[`<\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, '?')}\``;
}

export const pathInLine = (line: string): string | undefined => /^[-*] .*: `([^`]+)`$/.exec(line)?.[1];

/** In place of a corpus, there may be the line that it had before. */
export function manualLines(corpora: (Listed | string)[], pathOf: (dir: string) => string): string[] {
  const lines = corpora
    .slice(0, MOST_LISTED)
    .map((corpus) => (typeof corpus === 'string' ? corpus : lineOf(corpus, pathOf(corpus.dir))));
  return corpora.length > MOST_LISTED ? [...lines, `- ${corpora.length - MOST_LISTED} more: \`offprint list\``] : lines;
}
