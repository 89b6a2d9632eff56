import { messageOf } from '../../src/engine/base/errors.ts';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import { countChanges } from '../../src/engine/corpus/files/manifest.ts';
import { assetsOf } from '../../src/engine/model/page.ts';
import type { Baseline } from './baseline.ts';
import type { PlannedSource } from './plan.ts';

export interface SourceReport {
  sourceName: string;
  sourceType: string;
  pageCount: number;
  assetCount: number;
  errorCount: number;
  changes: Record<'added' | 'changed' | 'unchanged' | 'removed', number> & { reconverted?: number };
  /** A source that `failed` or was `skipped` is as the run before left it. */
  status: 'done' | 'failed' | 'skipped';
  /** False when a limit cut the source short. */
  complete?: boolean;
  error?: string;
}

/** The contents of `_run.json`. */
export interface RunReport {
  tool: string;
  version: string;
  configPath: string;
  runStartedAt: string;
  completedAt: string;
  /** Relative to the output folder. Null when nothing was written. */
  snapshotDir: string | null;
  sourceCount: number;
  sources: SourceReport[];
  formatVersion: number;
}

export type Outcome = { corpus: Corpus; error?: undefined } | { corpus?: undefined; error: unknown };

export function sourceReport(
  { name, type }: PlannedSource,
  outcome: Outcome | undefined,
  baseline: Baseline | undefined,
): SourceReport {
  const names = { sourceName: name, sourceType: type };
  const corpus = outcome?.corpus;
  if (corpus) {
    return {
      ...names,
      pageCount: corpus.pages.length,
      assetCount: assetsOf(corpus.pages).length,
      errorCount: corpus.problems.filter(({ kind }) => kind === 'error').length,
      changes: countChanges(corpus),
      status: 'done',
      complete: corpus.complete,
    };
  }
  const pageCount = baseline?.listing.pages.length ?? 0;
  return {
    ...names,
    pageCount,
    assetCount: baseline?.listing.assets.length ?? 0,
    errorCount: outcome ? 1 : 0,
    changes: { added: 0, changed: 0, unchanged: pageCount, removed: 0 },
    ...(outcome ? { status: 'failed', error: messageOf(outcome.error) } : { status: 'skipped' }),
  };
}
