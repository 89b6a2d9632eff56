import { diffWordsWithSpace } from 'diff';

export interface DiffRow {
  kind: 'added' | 'removed' | 'same' | 'gap';
  /** Its number in the new file. */
  line?: number;
  /** In a line that was reworded, the words that differ are marked. */
  parts: { text: string; marked?: boolean }[];
}

const KINDS = { '+': 'added', '-': 'removed', ' ': 'same', '@': 'gap' } as const;
const MOST_EDITS = 200;

function markWords(removed: DiffRow, added: DiffRow): void {
  const [before, after] = [removed.parts[0]!.text, added.parts[0]!.text];
  const words = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS }) ?? [];
  const shared = words.reduce((sum, word) => sum + (word.added || word.removed ? 0 : word.value.trim().length), 0);
  // Marks all over two unrelated lines only get in the way.
  if (shared * 3 < Math.max(before.length, after.length)) return;
  removed.parts = words.filter((word) => !word.added).map((word) => ({ text: word.value, marked: word.removed }));
  added.parts = words.filter((word) => !word.removed).map((word) => ({ text: word.value, marked: word.added }));
}

/** The first `most` lines of a unified diff's hunks, ready to be shown, and how many more there are. */
export function diffRows(hunks: string, most: number): { rows: DiffRow[]; left: number } {
  const lines = hunks.split('\n').slice(0, -1);
  let next = 0;
  const rows = lines.slice(0, most).map((line): DiffRow => {
    const kind = KINDS[line[0] as keyof typeof KINDS];
    if (kind !== 'gap')
      return { kind, line: kind === 'removed' ? undefined : next++, parts: [{ text: line.slice(1) }] };
    const [, before, now, length] = /-(\d+),\d+ \+(\d+),(\d+)/.exec(line)!.map(Number);
    next = now!;
    return { kind, parts: [{ text: `Line ${length ? now : before}` }] };
  });
  let replaced: DiffRow[] = [];
  for (const row of rows) {
    if (row.kind === 'removed') replaced.push(row);
    else if (row.kind !== 'added') replaced = [];
    else if (replaced.length) markWords(replaced.shift()!, row);
  }
  return { rows, left: lines.length - rows.length };
}
