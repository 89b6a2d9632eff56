import { useState } from 'preact/hooks';
import { downloadZip } from '../../browser/export/download-zip.ts';
import type { CorpusSummary } from '../../browser/summary.ts';

interface Props {
  summary: CorpusSummary;
  /** The number of a run in the history. Without it, the zip has the corpus as it stands. */
  runNumber?: number;
  run(action: () => unknown): void;
  onDone?(): void;
}

export function ZipButton({ summary, runNumber, run, onDone }: Props) {
  const [percent, setPercent] = useState<number>();
  const zipping = percent !== undefined;

  async function zip() {
    setPercent(0);
    await downloadZip(summary, setPercent, runNumber).finally(() => setPercent(undefined));
    onDone?.();
  }

  const label = runNumber ? 'Download this run' : 'Download zip';
  const isMain = !runNumber && summary.state.kind === 'done';
  // Not `disabled`, which would drop the keyboard's focus.
  return (
    <button type="button" class={isMain ? 'primary' : ''} aria-disabled={zipping} onClick={() => zipping || run(zip)}>
      {zipping ? `Zipping… ${percent}%` : label}
    </button>
  );
}
