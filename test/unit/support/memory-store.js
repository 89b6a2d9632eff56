/** A CorpusStore that holds copies of what it is given, as a disk would. */
export function memoryStore() {
  let [corpus, run] = [];
  const entries = new Map();
  const blobs = new Map();
  async function discardRun() {
    run = undefined;
    entries.clear();
  }
  return {
    blobs,
    readCorpus: async () => structuredClone(corpus),
    readRun: async () => run && structuredClone({ run, entries: [...entries.values()] }),
    readBlob: async (id) => blobs.get(id),
    hasBlob: async (id) => blobs.has(id),
    async commit(step) {
      run = structuredClone(step.run) ?? run;
      for (const entry of step.entries) entries.set(entry.key, structuredClone(entry));
      for (const [id, bytes] of step.blobs) blobs.set(id, bytes);
    },
    discardRun,
    async publish(next) {
      corpus = structuredClone(next);
      await discardRun();
    },
  };
}
