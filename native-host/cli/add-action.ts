import { join } from 'node:path';
import { messageOf, OffprintError } from '../../src/engine/base/errors.ts';
import { dependencies, installedIn, planAdd } from '../operations/add.ts';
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
    return say(
      'No package.json, pyproject.toml, requirements.txt or Cargo.lock here names a dependency. In a workspace, run this in a member.',
    );
  const rows = all.map(({ ecosystem, name, version, docs }) => [
    name,
    ecosystem,
    version ?? 'not installed',
    docs.join('; else ') || (version ? 'none known' : ''),
  ]);
  printTable(['Name', 'From', 'Version', 'Docs'], rows);
  say('offprint add NAME mirrors the docs of one.');
}

export async function addAction(names: string[], flags: CrawlFlags): Promise<void> {
  if (!names.length) return printDependencies(flags);
  // A wrong name is found before any request is made.
  const installed = names.map((name) => installedIn('.', name));
  const results: (CorpusResult & { name: string })[] = [];
  for (const [at, name] of names.entries()) {
    const output = flags.output && names.length > 1 ? join(flags.output, installed[at]!.name) : flags.output;
    try {
      const summary = await runShown(await planAdd({ ...optionsOf(flags), name, output }, FLAG_NAMES), flags);
      results.push({ name, output: summary.output, summary });
    } catch (error) {
      if (names.length === 1 || (error instanceof OffprintError && error.code === 'stopped')) throw error;
      sayError(error, `${name}: `);
      results.push({ name, output: output ?? '', error: messageOf(error) });
      process.exitCode = 1;
    }
  }
  if (flags.json) printJson(results);
  hintAtInit(results.find(({ summary }) => summary)?.summary, flags);
}
