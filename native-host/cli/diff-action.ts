import { withLocalPaths } from '../../src/engine/url/local-address.ts';
import type { PageDiff, SourceDiff } from '../changes/compare.ts';
import { folderNamed } from '../corpora/named.ts';
import { diff } from '../operations/diff.ts';
import { forStdout, paint, printable, printJson } from './output/terminal.ts';

export interface DiffFlags {
  source?: string;
  stat?: boolean;
  json?: boolean;
}

const STYLES = { '+': 'green', '-': 'red', '@': 'cyan' } as const;

const shown = (line: string) => forStdout(withLocalPaths(line));

const print = (line: string, style?: Parameters<typeof paint>[0]): void =>
  void process.stdout.write(`${style ? paint(style, shown(line), process.stdout) : shown(line)}\n`);

function printDiff({ change, url, path = url, diff }: PageDiff): void {
  print('');
  print(`--- ${change === 'added' ? '/dev/null' : `a/${printable(path)}`}`, 'bold');
  print(`+++ ${change === 'removed' ? '/dev/null' : `b/${printable(path)}`}`, 'bold');
  if (diff === undefined)
    return print('The earlier text is not kept in this folder. If it is in git, git diff shows it.', 'dim');
  if (!diff) return print('Only the title or an address of a link differs.', 'dim');
  for (const line of diff.slice(0, -1).split('\n')) print(line, STYLES[line[0] as keyof typeof STYLES]);
}

/** What may break the user's code comes first. */
const API_HEADINGS = {
  removed: 'Removed',
  deprecated: 'Newly deprecated',
  changed: 'Changed in signature',
  added: 'Added',
};

function printApi({ name, api }: SourceDiff): void {
  if (!api) return;
  print(`${printable(name)}: its API has changed`, 'bold');
  for (const [kind, heading] of Object.entries(API_HEADINGS)) {
    const entries = api[kind as keyof typeof API_HEADINGS];
    if (entries.length) print(`  ${heading} (${entries.length})`);
    for (const entry of entries) print(`    ${printable(entry)}`);
  }
  print('');
}

function printSource({ name, counts, pages }: SourceDiff, withText: boolean): void {
  const { added, changed, removed, unchanged, reconverted } = counts;
  const rewritten = reconverted ? `, ${reconverted} reconverted` : '';
  print(
    `${printable(name)}: ${added} added, ${changed} changed, ${removed} removed, ${unchanged} unchanged${rewritten}`,
    'bold',
  );
  for (const { change, url, path } of pages) print(printable(`  ${change.padEnd(7)} ${path ? `${path}  ` : ''}${url}`));
  if (withText) pages.forEach(printDiff);
}

export async function diffAction(
  first: string,
  newer: string | undefined,
  { source, stat, json }: DiffFlags,
): Promise<void> {
  const result = await diff({
    ...(newer === undefined ? { dir: folderNamed(first) } : { from: folderNamed(first), dir: folderNamed(newer) }),
    source,
    text: !stat,
  });
  if (json) return printJson(result);
  result.sources.forEach((changes, at) => {
    if (at) print('');
    printApi(changes);
    printSource(changes, !stat);
  });
}
