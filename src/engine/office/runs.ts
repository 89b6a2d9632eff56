// A paragraph is a row of runs, each with one look.
import { tidy, wrap } from '../html/constructs/inline-flow.ts';
import type { Inline, Mark } from '../markdown/content.ts';

export interface Look extends Partial<Record<Mark['type'], boolean>> {
  code?: boolean;
  url?: string;
}

export interface Run extends Look {
  /** In a text, `\n` is a line break. */
  content: Inline;
}

const FIXED_WIDTH =
  /mono(?!type)|courier|consol|menlo|monaco|typewriter|cascadia|\bcode\b|fixedsys|iosevka|^(?:hack|terminal)$/i;

export const isFixedWidth = (font: string | undefined): boolean => FIXED_WIDTH.test(font ?? '');

/** From the outermost to the innermost. */
const WRAPPERS = ['url', 'strike', 'strong', 'emphasis', 'sup', 'sub', 'code'] as const;

export const textOfRuns = (runs: Run[]): string =>
  runs.map(({ content }) => (typeof content === 'string' ? content : '')).join('');

/** Cuts a list wherever the key changes. */
function stretches<Key>(runs: Run[], keyOf: (run: Run) => Key): [Key, Run[]][] {
  const found: [Key, Run[]][] = [];
  for (const run of runs) {
    if (!found.length || found.at(-1)![0] !== keyOf(run)) found.push([keyOf(run), []]);
    found.at(-1)![1].push(run);
  }
  return found;
}

function codeSpan(line: string): Inline[] {
  const text = line.replace(/\s/g, ' ').trim();
  return text ? [/^\s/.test(line) ? ' ' : '', { type: 'code', text }, /\s$/.test(line) ? ' ' : ''] : [line];
}

const linesOf = (text: string, write: (line: string) => Inline[]): Inline[] =>
  text.split('\n').flatMap((line, at): Inline[] => (at ? [{ type: 'break' }, ...write(line)] : write(line)));

function wrapped(runs: Run[], depth: number): Inline[] {
  const type = WRAPPERS[depth];
  if (!type)
    return runs.flatMap(({ content }) =>
      typeof content === 'string' ? linesOf(content, (line) => [line]) : [content],
    );
  // A footnote's marker or a formula takes no look.
  return stretches(runs, (run) => (typeof run.content === 'string' && run[type]) || false).flatMap(([value, own]) => {
    if (value && type === 'code') return linesOf(textOfRuns(own), codeSpan);
    const inner = wrapped(own, depth + 1);
    if (!value || type === 'code') return inner;
    return wrap(type === 'url' ? { type: 'link', url: String(value) } : { type }, inner);
  });
}

export const inlineOf = (runs: Run[]): Inline[] => tidy(wrapped(runs, 0));

/** For a heading, whose weight and slant say nothing. */
export const headingOf = (runs: Run[]): Inline[] =>
  inlineOf(
    runs.map(({ content, ...look }) => ({
      ...look,
      strong: false,
      emphasis: false,
      content: typeof content === 'string' ? content.replaceAll('\n', ' ') : content,
    })),
  );

/** What stands in for a picture: the description that its author gave it. */
export const pictureText = (description: string | undefined): string =>
  description?.trim() ? `[Picture: ${description.trim().replace(/\s+/g, ' ')}]` : '';
