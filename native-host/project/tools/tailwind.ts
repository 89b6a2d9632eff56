// Tailwind 4 takes class names from every file that git does not ignore, so a manual's words would end up in the CSS.
import fs from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { gitLists } from '../../bridge/repository.ts';
import { isPassedOver } from '../../corpora/find.ts';
import { statOf } from '../../folder/disk.ts';
import { fileOfProject, hasBlock, type Markers, writeBlock } from '../marked-file.ts';
import { withDefault } from './json-list.ts';
import { BIOME_CONFIG, cannotEdit, editFile, type Home, type Tool, versionOf } from './tool.ts';

const MARKERS: Markers = ['/* BEGIN:offprint */', '/* END:offprint */'];
/** The import that starts the scan, unless it says `source(none)`. */
const SCANNING_IMPORT = /^[ \t]*@import\s+(['"])tailwindcss(?:\/utilities(?:\.css)?)?\1(?![^;]*source\(\s*none)/m;

const sheetsUnder = (dir: string): string[] =>
  fs.readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
    if (isPassedOver(entry.name)) return [];
    const path = join(dir, entry.name);
    return entry.isDirectory() ? sheetsUnder(path) : path.endsWith('.css') ? [path] : [];
  });

function scanningSheets(root: string): { path: string; quote: string }[] {
  const listed = gitLists(root, ['--cached', '--others', '--exclude-standard', '--', '*.css']);
  const paths = listed?.filter((path) => !path.split('/').includes('node_modules')).map((path) => join(root, path));
  return (paths ?? sheetsUnder(root)).flatMap((path) => {
    const quote =
      statOf(path)?.isFile() && SCANNING_IMPORT.exec(fs.readFileSync(path, 'latin1').replace(/^\xef\xbb\xbf/, ''))?.[1];
    return quote ? [{ path, quote }] : [];
  });
}

/** Biome takes `@source` for a syntax error, unless it is told of Tailwind. It has had that option since 2.3. */
function tellBiome(home: Home): string[] {
  // The config may have been made a moment ago.
  const file = fs.readdirSync(home.dir).find((name) => BIOME_CONFIG.test(name));
  const [major = 0, minor = 0] = versionOf('@biomejs/biome', [home.dir]) ?? [];
  if (!file || major < 2 || (major === 2 && minor < 3)) return [];
  return editFile(home, file, (text) => withDefault(text, file, ['css', 'parser', 'tailwindDirectives'], 'true'));
}

function keepAway(home: Home): string[] {
  const { root, folders } = home;
  const written = scanningSheets(root).flatMap(({ path, quote }) => {
    if (!folders.length && !hasBlock(path, MARKERS)) return [];
    const above = relative(root, path)
      .split(/[/\\]/)
      .map((_, at, names) => join(root, ...names.slice(0, at)));
    const [major, minor] = versionOf('tailwindcss', above.reverse()) ?? [];
    if (major === 4 && minor === 0)
      throw cannotEdit(relative(root, path), 'would need "@source not", which came with Tailwind 4.1');
    const ways = folders.map((folder) => relative(dirname(path), join(root, folder)).replaceAll('\\', '/'));
    const lines = ways.map((way) => `@source not ${quote}${way.startsWith('../') ? '' : './'}${way}${quote};`);
    return writeBlock(fileOfProject(root, path), lines, MARKERS) ? [path] : [];
  });
  return written.length ? [...written, ...tellBiome(home)] : [];
}

/** A workspace member's style sheet may be built from the top, so the project's folder stands for all of them. */
export const tailwind: Tool = { name: 'Tailwind', isUsed: ({ root, dir }) => dir === root, keepAway };
