import type { Command } from 'commander';
import { dirOption, examples, wholeNumber } from './arguments.ts';
import type { ReadFlags } from './read-action.ts';

export function addReadCommand(program: Command): void {
  program
    .command('read')
    .summary('print a stored page, or one section')
    .description('Prints a stored page, one of its sections, or the entry of one name. It makes no request.')
    .argument(
      '<path>',
      'a page\'s file or source URL, a hit\'s FILE:LINE, an operation such as "POST /pets", or a name',
    )
    .option('--section <name>', 'a heading, an anchor, or the name of an option, a setting or a member')
    .option('--line <number>', 'the line to begin at; with --section, it picks among sections of one name', wholeNumber)
    .addOption(dirOption())
    .option('--json', 'print the text and where it is from as JSON')
    .addHelpText(
      'after',
      examples(
        'offprint read docs/python/json.md --section "Basic Usage"',
        'offprint read https://docs.python.org/3/library/json.html#json.dumps',
        'offprint read json.dumps',
        'offprint read -- --sort-keys',
      ),
    )
    .action(async (path: string, flags: ReadFlags) => (await import('./read-action.ts')).readAction(path, flags));
}
