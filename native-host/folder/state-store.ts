import fs from 'node:fs';
import { join } from 'node:path';
import { StorageError } from '../../src/engine/base/errors.ts';
import type { CorpusStore, Entry, Run, Step } from '../../src/engine/corpus/store.ts';
import { blobsOf, type Corpus } from '../../src/engine/model/page.ts';
import { appendRecord, ensureFolder, readIfThere, readRecords, statOf, writeAtomically } from './disk.ts';

const STATE_FORMAT = 1;
const BLOB_ID = /^[0-9a-f]{64}$/;

/** A store in a folder of its own: `corpus.json`, the run as a journal of steps, and a file for each blob. */
export class StateStore implements CorpusStore {
  constructor(readonly dir: string) {
    const format = Number(readIfThere(join(dir, 'format'))?.toString() ?? STATE_FORMAT);
    if (format > STATE_FORMAT) {
      throw new StorageError(
        'newer',
        `${dir} has format ${format}, and this Offprint reads up to ${STATE_FORMAT}. Update Offprint.`,
      );
    }
  }

  /** Makes the folder. It holds a cache and a journal, which do not belong in git. */
  create(): void {
    for (const path of [this.dir, this.blobFolder]) ensureFolder(path);
    for (const [name, text] of [
      ['.gitignore', '*\n'],
      ['format', `${STATE_FORMAT}\n`],
    ] as const) {
      if (!statOf(join(this.dir, name))) writeAtomically(join(this.dir, name), text);
    }
  }

  async readCorpus(): Promise<Corpus | undefined> {
    return [...readRecords<Corpus>(join(this.dir, 'corpus.json'))][0];
  }

  async readRun(): Promise<{ run: Run; entries: Entry[] } | undefined> {
    let run: Run | undefined;
    const entries = new Map<string, Entry>();
    for (const step of readRecords<Omit<Step, 'blobs'>>(this.journal)) {
      run = step.run ?? run;
      for (const entry of step.entries) entries.set(entry.key, entry);
    }
    // A power cut can keep the journal's line and lose the file written before it.
    const whole = (entry: Entry): Entry =>
      entry.outcome.state === 'page' && !this.holds(entry.outcome.page.contentSha256)
        ? { ...entry, outcome: { state: 'queued' } }
        : entry;
    return run && { run, entries: [...entries.values()].map(whole) };
  }

  readBlob = async (id: string): Promise<Uint8Array | undefined> => {
    const bytes = readIfThere(this.blobPath(id));
    return bytes?.length ? bytes : undefined;
  };

  async hasBlob(id: string): Promise<boolean> {
    return this.holds(id);
  }

  async commit({ blobs, ...step }: Step): Promise<void> {
    for (const [id, bytes] of blobs) writeAtomically(this.blobPath(id), bytes, this.dir);
    if (step.run || step.entries.length) appendRecord(this.journal, step);
  }

  async discardRun(): Promise<void> {
    fs.rmSync(this.journal, { force: true });
  }

  async publish(corpus: Corpus): Promise<void> {
    writeAtomically(join(this.dir, 'corpus.json'), JSON.stringify(corpus));
    await this.discardRun();
    const needed = blobsOf(corpus.pages);
    for (const id of fs.readdirSync(this.blobFolder))
      if (BLOB_ID.test(id) && !needed.has(id)) fs.rmSync(this.blobPath(id));
    for (const name of fs.readdirSync(this.dir)) if (name.startsWith('.draft-')) fs.rmSync(join(this.dir, name));
  }

  private get journal(): string {
    return join(this.dir, 'run.jsonl');
  }

  private get blobFolder(): string {
    return join(this.dir, 'blobs');
  }

  private holds(id: string): boolean {
    return Boolean(statOf(this.blobPath(id))?.size);
  }

  private blobPath(id: string): string {
    if (!BLOB_ID.test(id))
      throw new StorageError('unsafe-path', `${JSON.stringify(id)} is not the name of a stored page.`);
    return join(this.blobFolder, id);
  }
}
