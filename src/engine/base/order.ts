/** Code-point order, because `localeCompare` differs between machines. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const sortedBy = <T>(items: T[], text: (item: T) => string): T[] =>
  items.toSorted((a, b) => compareText(text(a), text(b)));
