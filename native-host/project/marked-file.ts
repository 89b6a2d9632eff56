// A block of ours in a file of the user's. Every byte outside the markers stays as it is.
import fs from 'node:fs';
import { extname } from 'node:path';
import { StorageError } from '../../src/engine/base/errors.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { realPathOf, repositoryOf, repositoryTracking } from '../bridge/repository.ts';
import { pathBelow } from '../corpora/catalog.ts';
import { readIfThere, statOf, writeAtomically } from '../folder/disk.ts';

/** Two comments in the file's own syntax. */
export type Markers = [begin: string, end: string];

const IN_MARKDOWN: Markers = ['<!-- BEGIN:offprint -->', '<!-- END:offprint -->'];
export const IN_IGNORE_FILE: Markers = ['# BEGIN:offprint', '# END:offprint'];
/** A marker in a fence is only spoken of. A byte order mark may stand before the first line. */
const MARKER_OR_FENCE =
  /^(?:\ufeff|\xef\xbb\xbf)?[ \t]*(?:(<!--\s*(BEGIN|END):offprint\s*-->)[ \t]*$|(`{3,}|~{3,})(.*))/gm;
const MARKER_IN_CONFIG = /^(?:\ufeff|\xef\xbb\xbf)?[ \t]*((?:#|\/\*) (BEGIN|END):offprint(?: \*\/)?)[ \t]*$/gm;

/** The bytes as text that turns back into the same bytes, whatever their encoding. */
function losslessly(bytes: Buffer) {
  const order = bytes.length % 2 ? undefined : { fffe: 'little', feff: 'big' }[bytes.toString('hex', 0, 2)];
  const swapped = (some: Buffer) => (order === 'big' ? Buffer.from(some).swap16() : some);
  return {
    text: order ? swapped(bytes).toString('utf16le') : bytes.toString('latin1'),
    ours: (text: string) => (order ? text : Buffer.from(text).toString('latin1')),
    plain: (text: string) => (order ? text : Buffer.from(text, 'latin1').toString()),
    bytesOf: (text: string) => (order ? swapped(Buffer.from(text, 'utf16le')) : Buffer.from(text, 'latin1')),
  };
}

function markersIn(text: string, path: string, syntax = IN_MARKDOWN) {
  const pattern = syntax === IN_MARKDOWN ? MARKER_OR_FENCE : MARKER_IN_CONFIG;
  const markers: { kind: string; start: number; end: number }[] = [];
  let fence = '';
  for (const { 0: line, 1: marker, 2: kind, 3: signs, 4: info, index } of text.matchAll(pattern)) {
    const start = index + line.indexOf(marker ?? '');
    if (marker && !fence) markers.push({ kind: kind!, start, end: start + marker.length });
    else if (signs && !fence) fence = info!.includes('`') ? '' : signs;
    else if (signs?.startsWith(fence) && !info!.trim()) fence = '';
  }
  const refuse = (why: string) =>
    new StorageError('damaged', `${path} ${why}. Mend that, and run offprint init again.`);
  if (!/^(BEGIN,END)?$/.test(markers.map(({ kind }) => kind).join()))
    throw refuse(`must have one ${syntax[0]} and then one ${syntax[1]}, or neither`);
  return { start: markers[0]?.start, end: markers[1]?.end, unclosed: fence && refuse('ends inside a code fence') };
}

/** The user's own text, if the file is there. */
export function textAround(path: string): string | undefined {
  const bytes = tryOr(() => fs.readFileSync(path), undefined);
  if (!bytes) return undefined;
  const { text } = losslessly(bytes);
  const { start = 0, end = 0 } = markersIn(text, path);
  return text.slice(0, start) + text.slice(end);
}

/** The lines between the markers, as `writeBlock` was given them. */
export function linesOfBlock(path: string, syntax = IN_MARKDOWN): string[] {
  const { text, plain } = losslessly(tryOr(() => fs.readFileSync(path), Buffer.alloc(0)));
  const { start = 0, end = 0 } = markersIn(text, path, syntax);
  return plain(text.slice(start, end))
    .split(/\r\n|\n|\r/)
    .slice(1, -1);
}

export function hasBlock(path: string, syntax = IN_MARKDOWN): boolean {
  const bytes = tryOr(() => fs.readFileSync(path), undefined);
  return !!bytes && markersIn(losslessly(bytes).text, path, syntax).start !== undefined;
}

/** `.cursorrules` and `rules.mdc` are instructions, as `AGENTS.md` is. */
const kindOf = (path: string): string => (/\.(mdc?|markdown|txt)$|rules$/i.test(path) ? 'text' : extname(path));

/** In a script or in git's settings, our lines would be taken for commands. What git ignores is not the project's. */
function isOwnFile(root: string, path: string, real: string): boolean {
  const below = pathBelow(root, real);
  if (below === undefined || /(^|\/)(\.git|node_modules)(\/|$)/i.test(below) || kindOf(real) !== kindOf(path))
    return false;
  return repositoryTracking(real) === repositoryOf(root);
}

/** Where a file of the project `root` really is. A link may lead only to another of its own files, of the same kind. */
export function fileOfProject(root: string, path: string): string {
  const real = statOf(path) ? tryOr(() => fs.realpathSync(path), undefined) : realPathOf(path);
  if (real && (real === path || isOwnFile(root, path, real))) return real;
  throw new StorageError(
    'unsafe-path',
    `${path} is a link that leads nowhere or out of the project's own files, so it was not written.`,
  );
}

/** Keeps the file's mode. */
export function rewrite(path: string, bytes: Uint8Array | string): void {
  const mode = statOf(path)?.mode;
  writeAtomically(path, bytes);
  if (mode) fs.chmodSync(path, mode);
}

const newlineIn = (text: string): string => /\r\n|\n|\r/.exec(text)?.[0] ?? '\n';

/** Line breaks, the kind of quotes and the sign of a list item. */
const withoutLayout = (text: string): string =>
  text
    .replace(/^[*+] /gm, '- ')
    .replaceAll("'", '"')
    .replace(/[ \t\r\n]+/g, ' ');

/** Puts `lines` between the markers, which go to the end of a file that has none. Returns whether that changed it. */
export function writeBlock(path: string, lines: string[], syntax = IN_MARKDOWN): boolean {
  const bytes = readIfThere(path) ?? Buffer.alloc(0);
  const { text, ours, bytesOf } = losslessly(bytes);
  const { start, end, unclosed } = markersIn(text, path, syntax);
  const newline = newlineIn(text.slice(start));
  // Formatters of Markdown want a blank line next to a comment.
  const padding = syntax === IN_MARKDOWN ? [''] : [];
  const block = ours([syntax[0], ...padding, ...lines, ...padding, syntax[1]].join(newline));
  // Were a formatter's work undone here, the two would take turns at changing the file.
  if (start !== undefined && withoutLayout(text.slice(start, end)) === withoutLayout(block)) return false;
  if (start === undefined && unclosed) throw unclosed;
  const ending = /(\r\n|\n|\r){0,2}$/.exec(text.slice(-4))![0].replaceAll('\r\n', '\n').length;
  const gap = /^(\ufeff|\xef\xbb\xbf)?$/.test(text) ? '' : newline.repeat(2 - ending);
  const next = bytesOf(
    start === undefined ? text + gap + block + newline : text.slice(0, start) + block + text.slice(end),
  );
  rewrite(path, next);
  return true;
}

/** Puts a line before a Markdown file's block and one after it, unless the first is there. Returns whether that changed it. */
export function surroundBlock(path: string, before: string, after: string): boolean {
  const { text, bytesOf } = losslessly(fs.readFileSync(path));
  const { start, end } = markersIn(text, path);
  if (start === undefined || text.slice(0, start).trimEnd().endsWith(before)) return false;
  const newline = newlineIn(text.slice(start));
  const surrounded = [before, text.slice(start, end), after].join(newline);
  rewrite(path, bytesOf(text.slice(0, start) + surrounded + text.slice(end)));
  return true;
}
