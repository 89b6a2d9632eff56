import { type Command, InvalidArgumentError, Option } from 'commander';
import { examples } from './arguments.ts';
import type { DiffFlags } from './diff-action.ts';
import type { RunFlags } from './run-action.ts';

function oneOrMore(text: string): number {
  if (!/^0*[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a whole number, 1 or more.');
  return Number(text);
}

export function addSnapshotCommands(program: Command): void {
  program
    .command('run')
    .summary("snapshot a config's sources")
    .description("Reads a config's sources into a new snapshot, replaces latest/, and prints _run.json.")
    .requiredOption('-c, --config <file>', 'the config, as JSON')
    .option('--source <name>', 'run only this source; repeatable', (name, names: string[] = []) => [...names, name])
    .option('--keep <n>', 'delete all but the newest n snapshots (default: keep all)', oneOrMore)
    .option('--check', 'write nothing, and exit with 3 if a source has changed')
    .option('--accept-changes', 'take a change to many pages that was held back as an outage')
    .option('--strict', 'exit with 1 if a page failed or a limit cut a source short')
    .option('--json', 'print the result as JSON, as is done anyway')
    .option('-q, --quiet', 'no lines of progress')
    .option('-v, --verbose', 'a line for each URL')
    .addHelpText(
      'after',
      examples('offprint run --config specs.json', 'offprint run --config specs.json --source css --keep 10'),
    )
    .action(async (flags: RunFlags) => (await import('./run-action.ts')).runAction(flags));

  program
    .command('diff')
    .summary('show what a refresh changed')
    .description(
      'Lists the pages that the last refresh added, changed and removed, with their diffs. Given two snapshots, it compares those.',
    )
    .usage('[options] [dir] | [options] <older> <newer>')
    .argument('[dir]', "a corpus folder, a config's output folder, a snapshot, or a source in one", '.')
    .argument('[newer]', 'the snapshot to compare with the first')
    .option('--source <name>', 'only this source')
    .option('--stat', 'list the pages without their diffs')
    .addOption(
      new Option(
        '--summary',
        'a short account in Markdown of all the corpora under the folder, for a pull request',
      ).conflicts(['source', 'stat', 'json']),
    )
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      examples(
        'offprint diff docs/example',
        'offprint diff --summary',
        'offprint diff specs/snapshots/2026-03-01T06-00-00-000Z specs/latest --stat',
      ),
    )
    .action(async (dir: string, newer: string | undefined, flags: DiffFlags & { summary?: boolean }) =>
      flags.summary
        ? (await import('./diff-summary-action.ts')).diffSummaryAction(dir, newer)
        : (await import('./diff-action.ts')).diffAction(dir, newer, flags),
    );
}
