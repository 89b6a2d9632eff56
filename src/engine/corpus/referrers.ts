import { getOrCreate } from '../base/maps.ts';
import { type Entry, pageOf, readLinks } from '../model/entry.ts';
import type { ReadBlob } from '../model/page.ts';
import { pageKey } from '../url/identity.ts';

/**
 * Which page leads a crawl to an address first depends on timing. This gives each problem the referrer and the depth
 * that it would have if the pages were read one at a time.
 */
export async function withStableReferrers(entries: Entry[], readBlob: ReadBlob): Promise<Entry[]> {
  const byKey = new Map(entries.map((entry) => [entry.key, entry]));
  const isLinked = ({ seed, linkedFrom, isAttachment }: Entry) => seed === undefined && linkedFrom && !isAttachment;
  const open = new Set(
    entries.flatMap((entry) => (entry.outcome.state === 'problem' && isLinked(entry) ? entry.key : [])),
  );
  const seeds = entries.filter(({ seed }) => seed !== undefined).sort((a, b) => a.depth - b.depth || a.seed! - b.seed!);
  const reached = new Map<string, Pick<Entry, 'depth' | 'linkedFrom'>>(seeds.map(({ key, depth }) => [key, { depth }]));
  const keys = new Map<string, string>();
  for (const [key, { depth }] of reached) {
    if (!open.size) break;
    const entry = byKey.get(key);
    const page = pageOf(entry?.outcome.state === 'alias' ? byKey.get(entry.outcome.of) : entry);
    for (const link of (page && (await readLinks(page, readBlob))) ?? []) {
      if (typeof link !== 'string' && 'attachment' in link) continue;
      const url = typeof link === 'string' ? link : link.unsafe;
      const target = getOrCreate(keys, url, () => pageKey(url));
      if (reached.has(target)) continue;
      const origin = { depth: depth + 1, linkedFrom: page!.sourceUrl };
      reached.set(target, origin);
      const found = open.delete(target) && byKey.get(target)!;
      if (found && found.outcome.state === 'problem')
        byKey.set(target, {
          ...found,
          outcome: { ...found.outcome, problem: { ...found.outcome.problem, ...origin } },
        });
    }
  }
  return [...byKey.values()];
}
