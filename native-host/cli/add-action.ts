import { join } from 'node:path';
import { messageOf, OffprintError, UsageError } from '../../src/engine/base/errors.ts';
import { additionsFor, dependencies, planAddition } from '../operations/add.ts';
import type { CorpusResult } from '../operations/update-all.ts';
import { type CrawlFlags, FLAG_NAMES, optionsOf } from './crawl-flags.ts';
import { sayError } from './output/remedies.ts';
import { printTable } from './output/table.ts';
import { printJson, say } from './output/terminal.ts';
import { hintAtInit, runShown } from './run-shown.ts';

async function printDependencies({ offline, json }: CrawlFlags): Promise<void> {
  const all = await dependencies({ offline });
  if (json) return printJson(all);
  if (!all.length)
    return say('No package.json, pyproject.toml, requirements.txt or Cargo.lock here names a dependency.');
  const rows = all.map(({ ecosystem, name, version, docs }) => [
    name,
    ecosystem,
    version ?? 'not installed',
    docs.join('; else ') || (version ? 'none known' : ''),
  ]);
  printTable(['Name', 'From', 'Version', 'Docs'], rows);
  say('offprint add NAME mirrors the docs of one, and offprint add --all those of all.');
}

/** Every direct dependency that is installed. The types of another are a part of that one's docs. */
async function allNames(): Promise<string[]> {
  const all = await dependencies({ offline: true });
  const absent = all.filter(({ version }) => !version).map(({ name }) => name);
  if (absent.length) say(`Not installed, and so left out: ${absent.join(', ')}`, 'yellow');
  const installed = all.filter(({ version }) => version);
  const types = new Set(installed.map(({ name }) => `@types/${name.replace(/^@(.*)\//, '$1__')}`));
  if (!installed.length) throw new UsageError('No dependency of this project is installed. Install them first.');
  return [
    ...new Set(installed.filter(({ name }) => !types.has(name)).map(({ ecosystem, name }) => `${ecosystem}:${name}`)),
  ];
}

export async function addAction(given: string[], { all, ...flags }: CrawlFlags & { all?: boolean }): Promise<void> {
  if (all && given.length) throw new UsageError('--all takes no names.');
  if (flags.url !== undefined && given.length !== 1)
    throw new UsageError('--url is the address of one package’s manual. Name that package.');
  if (!all && !given.length) return printDependencies(flags);
  const names = all ? await allNames() : given;
  const { output: folder } = flags;
  const outputOf =
    folder === undefined ? undefined : (name: string) => (given.length === 1 ? folder : join(folder, name));
  // A wrong name is found before any request is made.
  const additions = names.flatMap((name) =>
    additionsFor(name, '.', outputOf).map((one) => ({ ...one, name: all ? one.installed.name : name })),
  );
  const results: (CorpusResult & { name: string })[] = [];
  for (const { name, ...addition } of additions) {
    try {
      const summary = await runShown(await planAddition(addition, optionsOf(flags), FLAG_NAMES), flags);
      results.push({ name, output: summary.output, summary });
    } catch (error) {
      if (additions.length === 1 || (error instanceof OffprintError && error.code === 'stopped')) throw error;
      sayError(error, `${name}: `);
      results.push({ name, output: addition.output, error: messageOf(error) });
      process.exitCode = 1;
    }
  }
  if (flags.json) printJson(results);
  hintAtInit(results.find(({ summary }) => summary)?.summary, flags);
}
