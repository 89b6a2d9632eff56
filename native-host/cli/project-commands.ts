import type { Command } from 'commander';
import { examples } from './arguments.ts';
import { addDependencyOptions, addRunOptions } from './crawl-command.ts';
import type { CrawlFlags } from './crawl-flags.ts';

export function addProjectCommands(program: Command): void {
  const add = program
    .command('add')
    .summary("mirror an installed dependency's docs")
    .description(
      'Mirrors the docs of installed npm, Python and Rust dependencies, at their installed versions, with an API reference from the installed files. With no name, lists them.',
    )
    .argument('[name...]', 'a package, perhaps after npm:, pypi: or cargo:')
    .option(
      '-o, --output <dir>',
      'the corpus folder, or for several names the folder above theirs (default: docs/vendor/NAME)',
    )
    .option('--all', "take every direct dependency, also of a workspace's members")
    .option('--url <address>', 'where its manual is; {version} in it stands for the installed version');
  addRunOptions(addDependencyOptions(add), ['--header', '--browser'])
    .addHelpText(
      'after',
      examples(
        'offprint add',
        'offprint add undici pypi:requests',
        'offprint add --all',
        "offprint add kiln --url 'https://kiln.example/{version}/'",
      ),
    )
    .action(async (names: string[], flags: CrawlFlags) => (await import('./add-action.ts')).addAction(names, flags));

  program
    .command('remove')
    .summary('delete a corpus')
    .description(
      'Deletes the files that Offprint wrote for a corpus, and updates AGENTS.md. Your own files and edits stay.',
    )
    .argument('<name...>', "a dependency, or a corpus's title, folder or last folder")
    .option('--json', 'print the result as JSON')
    .addHelpText('after', examples('offprint remove undici', 'offprint remove docs/python'))
    .action(async (names: string[], flags: { json?: boolean }) =>
      (await import('./remove-action.ts')).removeAction(names, flags),
    );

  program
    .command('list')
    .summary('list the corpora')
    .description('Lists the corpora under some folders.')
    .argument('[dir...]', 'the folders to look under (default: the working directory)')
    .option('--json', 'print the list as JSON')
    .addHelpText('after', examples('offprint list', 'offprint list docs --json'))
    .action(async (dirs: string[], flags: { json?: boolean }) =>
      (await import('./list-action.ts')).listAction(dirs, flags),
    );

  program
    .command('init')
    .summary("tell the project's agents of its corpora")
    .description(
      'Keeps a marked block in AGENTS.md that lists the corpora, makes CLAUDE.md and GEMINI.md import it, keeps formatters and linters out of the corpora, and offers the MCP entries.',
    )
    .argument('[dir]', 'the project (default: the top of the repository, or the working directory)')
    .option('--mcp', 'write the MCP entry for each client whose folder the project has')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', examples('offprint init', 'offprint init --mcp'))
    .action(async (dir: string | undefined, flags: { mcp?: boolean; json?: boolean }) =>
      (await import('./init-action.ts')).initAction(dir, flags),
    );
}
