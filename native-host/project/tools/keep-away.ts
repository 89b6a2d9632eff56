// Keeps a project's formatters, linters and scanners out of its corpora.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../../../src/engine/base/errors.ts';
import { tryOr } from '../../../src/engine/base/try-or.ts';
import { repositoryOf } from '../../bridge/repository.ts';
import { pathBelow } from '../../corpora/catalog.ts';
import { corporaToUpdate, isSnapshotSource } from '../../corpora/find.ts';
import { isLeftBehind } from '../../corpora/left-behind.ts';
import { LATEST, outputFolderOf, SNAPSHOTS } from '../../snapshots/layout.ts';
import { AGENTS, foldersAbove } from '../agents-file.ts';
import { hasBlock } from '../marked-file.ts';
import { TOOLS } from './known-tools.ts';
import type { Home } from './tool.ts';

const MENTIONING = ['package.json', '.pre-commit-config.yaml', 'lefthook.yml', 'Makefile'];
const WORKFLOWS = '.github/workflows';
/** A folder's name enters scripts and style sheets, where these could end its string. */
const UNQUOTABLE = /[\p{Cc}"'\\]/u;

/** What was done for one tool. */
export interface ToolResult {
  tool: string;
  /** The files that changed, relative to the project. */
  written: string[];
  /** What the user has to do by hand, and why. */
  advice?: string;
}

const namesIn = (dir: string): string[] => tryOr(() => fs.readdirSync(dir).sort(), []);

function mentionsIn(dir: string): string {
  const files = [...MENTIONING, ...namesIn(join(dir, WORKFLOWS)).map((name) => join(WORKFLOWS, name))];
  return files.map((file) => tryOr(() => fs.readFileSync(join(dir, file), 'utf8'), '')).join('\n');
}

/** The folders that stand for a corpus. All dependencies share one, so that adding another changes no config. */
function foldersOf(root: string, corpus: string): string[] {
  const own = isSnapshotSource(corpus)
    ? [LATEST, SNAPSHOTS].map((name) => join(outputFolderOf(dirname(corpus)), name))
    : [corpus];
  return own
    .map((dir) => (pathBelow(root, dir) ?? '').replace(/((?:^|\/)docs\/vendor)\/.*/, '$1'))
    .filter((folder) => folder && !UNQUOTABLE.test(folder));
}

function homesOf(root: string, removed: string[]): Home[] {
  const corpora = corporaToUpdate(root).filter((dir) => repositoryOf(dir) === repositoryOf(root) && !isLeftBehind(dir));
  const folders = [...new Set(corpora.flatMap((dir) => foldersOf(root, dir)))];
  const gone = removed.flatMap((dir) => foldersOf(root, dir)).filter((folder) => !folders.includes(folder));
  const above = [...folders, ...gone].flatMap((folder) =>
    folder.split('/').map((_, at, names) => join(root, ...names.slice(0, at))),
  );
  return [...new Set([root, ...above])].map((dir) => {
    const below = (all: string[]) => all.flatMap((folder) => pathBelow(dir, join(root, folder)) || []);
    return { root, dir, names: namesIn(dir), mentions: mentionsIn(dir), folders: below(folders), gone: below(gone) };
  });
}

/** `root` is a real path. `removed` are the folders of corpora that are no longer there. */
export function keepToolsAway(root: string, removed: string[] = []): ToolResult[] {
  return homesOf(root, removed).flatMap((home) =>
    TOOLS.flatMap(({ name: tool, isUsed, keepAway }): ToolResult[] => {
      try {
        const written = isUsed(home) ? keepAway(home).map((path) => pathBelow(root, path)!) : [];
        return written.length ? [{ tool, written }] : [];
      } catch (error) {
        const advice = `Have ${tool} ignore ${home.folders.join(', ')} yourself: ${messageOf(error)}`;
        return home.folders.length ? [{ tool, written: [], advice }] : [];
      }
    }),
  );
}

export const toolNotice = ({ tool, written, advice }: ToolResult): string =>
  advice ?? `Told ${tool} to leave the manuals alone, in ${written.join(', ')}.`;

const removalNotice = ({ tool, written, advice }: ToolResult): string =>
  advice ?? `Updated what ${tool} leaves alone, in ${written.join(', ')}.`;

/** After a corpus has come or gone, does so in each project above it that has run `init`. Returns what the user should know. */
export function refreshIgnores(
  corpus: string,
  { isRemoved = false, mayWrite = (_dir: string): boolean => true } = {},
): string[] {
  return foldersAbove(corpus)
    .filter((dir) => mayWrite(dir) && tryOr(() => hasBlock(join(dir, AGENTS)), false))
    .flatMap((root) => keepToolsAway(root, isRemoved ? [corpus] : []).map(isRemoved ? removalNotice : toolNotice));
}
