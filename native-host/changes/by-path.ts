import type { ChangedPage } from '../../src/engine/corpus/changes.ts';
import { addressMover } from '../../src/engine/corpus/moved.ts';

interface Placed {
  outputPath: string;
  sourceUrl: string;
}

export interface Side<Page> {
  scope: string;
  pages: Page[];
  /** Without its frontmatter. Undefined where the file is gone. */
  bodyOf(page: Page): string | undefined;
}

/** Two pages that want one file name are told apart by a hash of their address, which differs between versions. */
const HASHED = /-[\da-f]{8}\.md\b/g;

/** Each newer page's older one: at the same address below the section, or else in the same file. */
function counterparts<Page extends Placed>(older: Side<Page>, newer: Side<Page>): Map<Page, Page> {
  const pairs = new Map<Page, Page>();
  const below = ({ sourceUrl }: Page, { scope }: Side<Page>) => sourceUrl.replace(scope, '');
  for (const nameOf of [below, ({ outputPath }: Page) => outputPath]) {
    const taken = new Set(pairs.values());
    const free = new Map(older.pages.filter((page) => !taken.has(page)).map((page) => [nameOf(page, older), page]));
    for (const page of newer.pages) {
      const before = !pairs.has(page) && free.get(nameOf(page, newer));
      if (before) pairs.set(page, before);
    }
  }
  return pairs;
}

/** The pages that differ between two versions at two addresses, and the function that puts a text in the newer one's terms. */
export function changedByPath<Page extends Placed>(older: Side<Page>, newer: Side<Page>) {
  const pairs = counterparts(older, newer);
  const hashOf = ({ outputPath }: Page) => outputPath.match(HASHED)?.[0];
  const hashes = new Map([...pairs].map(([after, before]) => [hashOf(before), hashOf(after)]));
  const moveAddresses = addressMover(older.scope, newer.scope);
  const move = (text: string) => moveAddresses(text).replace(HASHED, (hash) => hashes.get(hash) ?? hash);
  const changes = newer.pages.flatMap((after): ChangedPage<Page>[] => {
    const before = pairs.get(after);
    if (!before) return [{ change: 'added', url: after.sourceUrl, after }];
    const [old, now] = [older.bodyOf(before), newer.bodyOf(after)];
    const isSame = old !== undefined && now !== undefined && move(old) === move(now);
    return isSame ? [] : [{ change: 'changed', url: after.sourceUrl, before, after }];
  });
  const continued = new Set(pairs.values());
  for (const before of older.pages)
    if (!continued.has(before)) changes.push({ change: 'removed', url: before.sourceUrl, before });
  return { changes, move };
}
