import { sha256 } from '../../base/hash.ts';
import type { Run } from '../../corpus/corpus.ts';
import type { CorpusStore } from '../../corpus/store.ts';
import type { Frontier } from './frontier.ts';

/** Commits a run's changes, one batch at a time: whatever settles during a commit goes into the next. */
export class Journal {
  private blobs = new Map<string, Uint8Array>();
  private writing: Promise<void> = Promise.resolve();
  private next: Promise<void> | undefined;
  private committedRun = '';

  constructor(
    private readonly store: CorpusStore,
    private readonly run: Run,
    private readonly frontier: Frontier,
    private readonly isRefresh: boolean,
  ) {}

  async addBlob(bytes: Uint8Array, name?: string): Promise<string> {
    const id = name ?? (await sha256(bytes));
    // On a first run nearly every blob is new, and asking costs about as much as writing.
    if (!this.isRefresh || !(await this.store.hasBlob(id))) this.blobs.set(id, bytes);
    return id;
  }

  /** Resolves once everything changed so far is in the store. */
  flush(): Promise<void> {
    this.next ??= this.writing.then(() => {
      this.next = undefined;
      return (this.writing = this.commit());
    });
    return this.next;
  }

  private async commit(): Promise<void> {
    const run = JSON.stringify(this.run);
    const step = {
      run: run === this.committedRun ? undefined : this.run,
      entries: this.frontier.drainChanges(),
      blobs: this.blobs,
    };
    this.blobs = new Map();
    this.committedRun = run;
    if (step.run || step.entries.length || step.blobs.size) await this.store.commit(step);
  }
}
