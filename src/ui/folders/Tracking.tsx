import { ask } from '../../browser/client/background.ts';
import { type CorpusSummary, isUntracked } from '../../browser/summary.ts';
import { Alert } from '../controls/Alert.tsx';
import { useAction } from '../hooks/use-action.ts';

/** Whether the corpus's folder and its zip get the ignore files that keep its pages out of git. */
export function Tracking({ summary }: { summary: CorpusSummary }) {
  const { run, error } = useAction();
  return (
    <>
      <label class="check">
        <input
          type="checkbox"
          checked={isUntracked(summary)}
          onChange={({ currentTarget: { checked } }) => run(() => ask('setTracked', summary.id, !checked))}
        />
        Keep the pages out of git
        {summary.published?.needsLogin && <span class="muted">(they need a login)</span>}
      </label>
      <Alert error={error} />
    </>
  );
}
