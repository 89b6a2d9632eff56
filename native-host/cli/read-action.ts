import { folderNamed } from '../corpora/named.ts';
import { corpusText } from '../corpora/provenance.ts';
import { staleText } from '../corpora/stale.ts';
import { read } from '../operations/read.ts';
import { forStdout, printJson, say } from './output/terminal.ts';

export interface ReadFlags {
  dir?: string[];
  section?: string;
  line?: number;
  json?: boolean;
}

export async function readAction(path: string, { dir, json, ...options }: ReadFlags): Promise<void> {
  const result = await read(path, { ...options, dirs: dir?.map(folderNamed) });
  if (json) return printJson(result);
  const { line, text, stale, isGuess, namesakes } = result;
  say(`${result.path}:${line}  ${corpusText(result)}`, 'dim');
  if (isGuess) say('The page has no such anchor, but this entry is named like its end.', 'yellow');
  if (namesakes) say(`Also defined in: ${namesakes.join(', ')}`);
  // On stdout, so that it reaches an agent that reads only that.
  const warning = stale ? `> ${staleText(stale)}\n\n` : '';
  process.stdout.write(forStdout(warning + text.replace(/\n*$/, '\n')));
}
