import { compareText } from '../base/order.ts';

/**
 * Page keys as the site presents them: each page follows the nearest page that links to it, in link order.
 * Each group of roots is followed to its end before the next. Pages that nothing links to come last.
 */
export async function siteOrder(
  keys: string[],
  rootGroups: string[][],
  linksOf: (key: string) => Promise<string[]>,
): Promise<string[]> {
  const unplaced = new Set(keys);
  const claim = (candidates: string[]) => candidates.filter((key) => unplaced.delete(key));
  const top: string[] = [];
  const children = new Map<string, string[]>();
  for (const roots of rootGroups) {
    const queue = claim(roots);
    for (const root of queue) top.push(root);
    for (const key of queue) {
      if (!unplaced.size) break;
      children.set(key, claim(await linksOf(key)));
      for (const child of children.get(key)!) queue.push(child);
    }
  }
  const order: string[] = [];
  for (const stack = top.toReversed(); stack.length;) {
    const key = stack.pop()!;
    order.push(key);
    for (const child of children.get(key)?.toReversed() ?? []) stack.push(child);
  }
  return [...order, ...[...unplaced].sort(compareText)];
}
