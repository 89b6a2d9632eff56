import { count } from '../../src/engine/base/plural.ts';
import { shownPath } from '../corpora/catalog.ts';
import { folderToRemove, removeFolder, type RemoveResult } from '../operations/remove.ts';
import { printJson, say } from './output/terminal.ts';

const MOST_NAMED = 5;

const some = (names: string[]): string =>
  names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '');

export async function removeAction(names: string[], { json }: { json?: boolean }): Promise<void> {
  // A misspelt name stops it before anything is deleted.
  const folders = new Set(names.map((name) => folderToRemove({ name })));
  const results: RemoveResult[] = [];
  for (const folder of folders) {
    const result = await removeFolder(folder);
    const { removed, edited, kept, notices } = result;
    results.push(result);
    say(`Removed ${shownPath(folder)}${removed.length ? `: ${count(removed.length, 'file')}` : ''}.`, 'green');
    if (edited.length) say(`Your edits are kept as ${some(edited)}.`, 'yellow');
    if (kept.length) say(`The folder stays, since it holds ${some(kept)}.`, 'yellow');
    for (const notice of notices) say(notice);
  }
  if (json) printJson(results);
}
