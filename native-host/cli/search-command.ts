import type { Command } from 'commander';
import { type Doubts, doubtsText } from '../../src/engine/search/doubts.ts';
import { withLocalPaths } from '../../src/engine/url/local-address.ts';
import { staleText } from '../corpora/stale.ts';
import { dirOption, examples, repeated, wholeNumber } from './arguments.ts';
import { paint, printable, printJson, say } from './output/terminal.ts';

interface SearchFlags {
  dir?: string[];
  also?: string[];
  limit?: number;
  json?: boolean;
}

async function printHits(words: string[], { dir: dirs, also, limit, json }: SearchFlags): Promise<void> {
  const [{ search }, { queryAndFolders }, { folderNamed }, { corpusText, scopeText }] = await Promise.all([
    import('../operations/search.ts'),
    import('./search-arguments.ts'),
    import('../corpora/named.ts'),
    import('../corpora/provenance.ts'),
  ]);
  const { query, folders } = queryAndFolders(words, dirs?.map(folderNamed));
  const onWarning = (warning: string) => say(`offprint: warning: ${warning}`, 'yellow');
  const onDoubts = (doubts: Doubts) => doubtsText(doubts) && say(doubtsText(doubts), 'yellow');
  const hits = await search(query, {
    dirs: folders,
    also,
    limit,
    onWarning,
    onDoubts,
    onScope: (searched) => say(scopeText(searched)),
  });
  if (json) return printJson(hits);
  if (!hits.length) return say(`Nothing matches ${JSON.stringify(query)}.`);
  const styled = (style: Parameters<typeof paint>[0], text: string) => paint(style, printable(text), process.stdout);
  const entries = hits.map((hit) => {
    const { path, line, heading, url, excerpt, stale } = hit;
    const lines = [
      `${styled('cyan', `${path}:${line}`)}  ${styled('bold', heading)}`,
      styled('dim', `${corpusText(hit)}  ${withLocalPaths(url)}`),
      ...(stale ? [styled('yellow', staleText(stale))] : []),
      printable(excerpt),
    ];
    return `${lines.join('\n  ')}\n`;
  });
  process.stdout.write(entries.join('\n'));
}

export function addSearchCommand(program: Command): void {
  program
    .command('search')
    .summary('find sections in the corpora')
    .description(
      'Finds sections in the corpora. Exact API names come first; other words match by their stems. Name a library to search its manual alone.',
    )
    .argument('<query...>', 'an API name, an error message, a "phrase" or some words')
    .addOption(dirOption())
    .option('--also <words>', "another phrasing, such as the manual's likely terms; repeatable", repeated)
    .option('-n, --limit <count>', 'how many hits (default: 10)', wholeNumber)
    .option('--json', 'print the hits as JSON')
    .addHelpText(
      'after',
      examples(
        'offprint search json.dumps',
        'offprint search hono cors middleware',
        'offprint search rotate log files --dir docs/python',
        'offprint search undo a commit --also "reset HEAD"',
        'offprint search -- --sort-keys',
      ),
    )
    .action(printHits);
}
