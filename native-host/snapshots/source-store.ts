import type { Corpus } from '../../src/engine/model/page.ts';
import { StateStore } from '../folder/state-store.ts';
import { withCachedDetails } from '../folder/store.ts';

/** The store of a config's source. What `latest/` says is the truth; the state adds what a manifest omits. */
export class SourceStore extends StateStore {
  constructor(
    dir: string,
    private readonly published: Corpus | undefined,
  ) {
    super(dir);
  }

  override async readCorpus(): Promise<Corpus | undefined> {
    return this.published && withCachedDetails(this.published, await super.readCorpus());
  }

  /** A kill can leave the journal of a run that was published. Resuming that would ask the site nothing. */
  override async readRun(): ReturnType<StateStore['readRun']> {
    const stored = await super.readRun();
    if (!stored || stored.run.startedAt !== this.published?.runStartedAt) return stored;
    await this.discardRun();
    return undefined;
  }
}
