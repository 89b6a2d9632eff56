import { paint, printable } from './terminal.ts';

/** On stdout, under its `heads`. The last column is not padded, so it may be long. */
export function printTable(heads: string[], rows: string[][]): void {
  const all = [heads, ...rows].map((row) => row.map(printable));
  const widths = heads.map((_, at) => Math.max(...all.map((row) => row[at]!.length)));
  const [head, ...lines] = all.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at]!))
      .join('  ')
      .trimEnd(),
  );
  process.stdout.write(`${[paint('bold', head!, process.stdout), ...lines].join('\n')}\n`);
}
