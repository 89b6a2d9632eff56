import { count } from '../../src/engine/base/plural.ts';
import { type CorpusInfo, versionText } from '../corpora/describe.ts';
import { folderNamed } from '../corpora/named.ts';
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
  const states = [heldBack ? 'held back' : !complete && 'incomplete', failed && `${failed} failed`].filter(Boolean);
  const short = title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE - 1)}…` : title;
  const numbers = [pages, tokens].map((number) => number.toLocaleString('en'));
  return [
    path,
    short,
    versionText(corpus),
    ...numbers,
    ageOf(updatedAt),
    source + (states.length ? ` (${states.join(', ')})` : ''),
  ];
}

export async function listAction(dirs: string[], { json }: { json?: boolean }): Promise<void> {
  const corpora = await list({ dirs: dirs.map(folderNamed) });
  if (json) return printJson(corpora);
  if (!corpora.length)
    return say(
      'There is no corpus here. offprint URL mirrors a manual, and offprint add a dependency’s docs. In a clone, offprint update restores the untracked ones.',
    );
  printTable(['Folder', 'Title', 'Version', 'Pages', 'Tokens', 'Age', 'Source'], corpora.map(rowOf));
}
