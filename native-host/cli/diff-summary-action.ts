import { UsageError } from '../../src/engine/base/errors.ts';
import { folderNamed } from '../corpora/named.ts';
import { diffSummary } from '../operations/diff-summary.ts';

export async function diffSummaryAction(dir: string, newer: string | undefined): Promise<void> {
  if (newer !== undefined)
    throw new UsageError('--summary tells of the last update under one folder, and compares no two.');
  process.stdout.write(await diffSummary({ dir: folderNamed(dir) }));
}
