import { type Entry, type Outcome, pageOf, reasonOf } from '../../model/entry.ts';
import type { PageRecord } from '../../model/page.ts';
import { mayBePage, type Problem } from '../../model/problem.ts';

/** Every URL of a run and what became of it. Changes are handed on in batches, to be committed. */
export class Frontier {
  readonly tally = { pages: 0, tokens: 0, errors: 0, skipped: 0, queued: 0 };
  private readonly entries = new Map<string, Entry>();
  private readonly taken = new Set<string>();
  /** Waiting keys, by depth. */
  private readonly levels: Set<string>[] = [];
  /** Deeper levels are sorted by key. The start page's links keep the site's own order. */
  private orderedDepth = 2;
  private changed = new Set<string>();

  get(key: string): Entry | undefined {
    return this.entries.get(key);
  }

  all(): Entry[] {
    return [...this.entries.values()];
  }

  pages(): PageRecord[] {
    return this.all().flatMap((entry) => pageOf(entry) ?? []);
  }

  get size(): number {
    return this.entries.size;
  }

  isWaiting(key: string): boolean {
    return this.entries.get(key)?.outcome.state === 'queued' && !this.taken.has(key);
  }

  put(entry: Entry): void {
    const known = this.entries.get(entry.key);
    if (known) this.count(known, -1);
    this.count(entry, 1);
    this.entries.set(entry.key, entry);
    this.changed.add(entry.key);
    const waits = this.isWaiting(entry.key);
    if (known && (!waits || known.depth !== entry.depth)) this.levels[known.depth]?.delete(entry.key);
    if (waits) (this.levels[entry.depth] ??= new Set()).add(entry.key);
  }

  settle(key: string, outcome: Outcome): void {
    this.put({ ...this.entries.get(key)!, outcome });
  }

  /** Changes the record of an entry that is a page. */
  amend(key: string, fields: Partial<PageRecord>): void {
    const page = pageOf(this.get(key));
    if (page) this.settle(key, { state: 'page', page: { ...page, ...fields } });
  }

  /** These wait to be loaded again. The parts of a file have no address of their own, and come with that file. */
  reopen(some: { key: string }[]): void {
    for (const { key } of some) if (!pageOf(this.get(key))?.partOf) this.settle(key, { state: 'queued' });
  }

  reasonOf(key: string): Problem['reason'] | undefined {
    return reasonOf(this.get(key));
  }

  /**
   * The shallowest waiting entry. With `inOrder` a depth begins only when the one before it is done, and is taken in a
   * fixed order, so that what a limit leaves out does not depend on timing.
   */
  take(inOrder: boolean): Entry | undefined {
    const depth = this.levels.findIndex((level) => level?.size);
    if (depth < 0) return undefined;
    if (inOrder && [...this.taken].some((key) => this.entries.get(key)!.depth < depth)) return undefined;
    if (inOrder && depth > this.orderedDepth) {
      this.levels[depth] = new Set([...this.levels[depth]!].sort());
      this.orderedDepth = depth;
    }
    const key = this.levels[depth]!.values().next().value!;
    this.claim(key);
    return this.entries.get(key);
  }

  claim(key: string): void {
    this.levels[this.entries.get(key)!.depth]?.delete(key);
    this.taken.add(key);
  }

  /** An entry that was not settled waits again. */
  release(key: string): void {
    this.taken.delete(key);
    const entry = this.entries.get(key)!;
    if (entry.outcome.state === 'queued') (this.levels[entry.depth] ??= new Set()).add(key);
  }

  drainChanges(): Entry[] {
    const keys = this.changed;
    this.changed = new Set();
    return [...keys].map((key) => this.entries.get(key)!);
  }

  private count({ outcome, isGuess }: Entry, by: number): void {
    if (outcome.state === 'queued') this.tally.queued += by;
    if (outcome.state === 'problem' && !isGuess && mayBePage(outcome.problem) && outcome.problem.reason !== 'pending')
      this.tally[outcome.problem.kind === 'error' ? 'errors' : 'skipped'] += by;
    if (outcome.state !== 'page') return;
    this.tally.pages += by;
    this.tally.tokens += by * outcome.page.tokens;
  }
}
