import { count } from '../../src/engine/base/plural.ts';
import { type CorpusInfo, versionText } from '../corpora/describe.ts';
import { folderNamed } from '../corpora/named.ts';
import { staleText } from '../corpora/stale.ts';
import { list } from '../operations/list.ts';
import { printTable } from './output/table.ts';
import { printJson, say } from './output/terminal.ts';

const LONGEST_TITLE = 40;
const MINUTES = { day: 1440, hour: 60, minute: 1 };

function ageOf(time = ''): string {
  const minutes = (Date.now() - Date.parse(time)) / 60_000;
  const [unit, length] = Object.entries(MINUTES).find(([, one]) => minutes >= one) ?? [];
  return unit ? count(Math.floor(minutes / length!), unit) : time && 'now';
}

function rowOf(corpus: CorpusInfo): string[] {
  const { path, title, source, pages, tokens, updatedAt, complete, heldBack, failed, error } = corpus;
  if (error) return [path, '', '', '', '', '', `unusable: ${error}`];
  const states = corpus.unrestored
    ? ['not here yet']
    : [heldBack ? 'held back' : !complete && 'incomplete', failed && `${failed} failed`].filter(Boolean);
  const short = title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE - 1)}…` : title;
  const numbers = [pages, tokens].map((number) => (corpus.unrestored ? '' : number.toLocaleString('en')));
  return [
    path,
    short,
    `${corpus.stale ? 'stale: ' : ''}${versionText(corpus)}`,
    ...numbers,
    ageOf(updatedAt),
    source + (states.length ? ` (${states.join(', ')})` : ''),
  ];
}

export async function listAction(dirs: string[], { json }: { json?: boolean }): Promise<void> {
  const corpora = await list({ dirs: dirs.map(folderNamed) });
  if (json) return printJson(corpora);
  if (!corpora.length)
    return say('There is no corpus here. offprint URL mirrors a manual, and offprint add a dependency’s docs.');
  printTable(['Folder', 'Title', 'Version', 'Pages', 'Tokens', 'Age', 'Source'], corpora.map(rowOf));
  const notes = corpora.flatMap(({ stale }) => (stale ? staleText(stale) : []));
  const absent = corpora.filter(({ unrestored }) => unrestored).length;
  if (absent)
    notes.push(`Not here yet: ${count(absent, 'untracked corpus', 'untracked corpora')}. Run: offprint update`);
  if (notes.length) process.stdout.write(`\n${notes.join('\n')}\n`);
}
