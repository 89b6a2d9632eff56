// The changes of several corpora as the text of a pull request.
import { count } from '../../src/engine/base/plural.ts';
import { CHANGE_KINDS, DRIFT_KINDS } from '../../src/engine/corpus/changes.ts';
import type { Dependency } from '../../src/engine/sources/settings.ts';
import type { SourceDiff } from './compare.ts';

export interface CorpusChanges {
  path: string;
  dependency: Dependency | undefined;
  versions: { from: string | undefined; to: string | undefined };
  changes: SourceDiff;
}

export type RemovedCorpus = Omit<CorpusChanges, 'changes'> & { pageCount: number };

/** What may break the project's code comes first. */
const API_KINDS = ['removed', 'deprecated', 'changed', 'added'] as const;
/** More would no longer be read, and the pull request's own diff has them all. */
const MOST_NAMED = 8;
const LONGEST_NAME = 120;
/** GitHub refuses a body of more than 65,536 characters. */
const LONGEST_TEXT = 60_000;

/** A site chooses these names. As code they mention nobody, close no issue and link nowhere. */
const code = (name: string): string =>
  `\`${name.slice(0, LONGEST_NAME).replace(/[`\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, '?')}\``;

function listLine(label: string, names: string[]): string[] {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return names.length ? [`- ${label}: ${names.slice(0, MOST_NAMED).map(code).join(', ')}${more}`] : [];
}

function headingOf({ path, dependency, versions: { from, to } }: CorpusChanges | RemovedCorpus): string {
  const versions = [...new Set([from, to])].flatMap((version) => (version ? code(version) : []));
  return ['###', code(dependency?.name ?? path), versions.join(' → ')].join(' ').trimEnd();
}

function linesOf(corpus: CorpusChanges | RemovedCorpus): string[] {
  const { path, dependency } = corpus;
  const place = dependency ? ` in ${code(path)}` : '';
  if (!('changes' in corpus)) return [`- Removed: ${count(corpus.pageCount, 'page')}${place}`];
  const { from, api, counts, pages } = corpus.changes;
  const doubt =
    dependency && !dependency.exact ? ['- These docs may be of another version than the installed one.'] : [];
  if (!from && counts.added === pages.length && !counts.unchanged)
    return [`- New: ${count(counts.added, 'page')}${place}`, ...doubt];
  const totals = CHANGE_KINDS.flatMap((kind) => (counts[kind] ? `${counts[kind]} ${kind}` : []));
  return [
    ...API_KINDS.flatMap((kind) => listLine(`API ${kind}`, api?.[kind] ?? [])),
    `- Pages${place}: ${totals.join(', ') || 'none changed'}`,
    ...DRIFT_KINDS.flatMap((kind) =>
      listLine(
        kind,
        pages.flatMap((page) => (page.change === kind ? (page.path ?? page.url) : [])),
      ),
    ).map((line) => `  ${line}`),
    ...doubt,
  ];
}

/** `unreadable` are the paths of the corpora whose manifests cannot be used. */
export function summaryText(corpora: (CorpusChanges | RemovedCorpus)[], unreadable: string[]): string {
  let length = 0;
  const sections = corpora
    .map((corpus) => [headingOf(corpus), '', ...linesOf(corpus)].join('\n'))
    .filter((section) => (length += section.length) < LONGEST_TEXT);
  const left = corpora.length - sections.length;
  const parts = [
    corpora.length ? `## Documentation: ${count(corpora.length, 'manual')} changed` : 'No documentation has changed.',
    ...sections,
    ...(left ? [`And ${count(left, 'more manual')}.`] : []),
    ...listLine('Not readable, and left out', unreadable),
  ];
  return `${parts.join('\n\n')}\n`;
}
