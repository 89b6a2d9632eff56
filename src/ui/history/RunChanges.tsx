import { changesOfRun, type RunSummary } from '../../browser/client/history.ts';
import type { CorpusSummary } from '../../browser/summary.ts';
import { Alert } from '../controls/Alert.tsx';
import { Empty } from '../controls/Empty.tsx';
import { Group } from '../controls/Group.tsx';
import { CHANGE_GROUPS } from '../corpus/ChangesTab.tsx';
import { ZipButton } from '../corpus/ZipButton.tsx';
import { count, moment } from '../format.ts';
import { useAction } from '../hooks/use-action.ts';
import { useAsync } from '../hooks/use-async.ts';
import { PageDiff } from './PageDiff.tsx';

/** Up to this many changed pages, their diffs are open from the start. */
const FEW = 5;

export function RunChanges({ summary, run }: { summary: CorpusSummary; run: RunSummary }) {
  const { value: pages, error } = useAsync(() => changesOfRun(summary.id, run.number), []);
  const action = useAction();
  return (
    <section class="stack" aria-label="Changes of the run">
      <div class="row apart">
        <h2>
          {moment(run.completedAt)} <span class="muted">{count(run.pages, 'page')}</span>
        </h2>
        <ZipButton summary={summary} runNumber={run.number} run={action.run} />
      </div>
      <Alert error={error ?? action.error} />
      {pages?.length === 0 && <Empty title="No changes">Every page was as the run before had left it.</Empty>}
      {CHANGE_GROUPS.map(({ kind, label, tone }) => {
        const items = pages?.filter(({ change }) => change === kind) ?? [];
        return (
          items.length > 0 && (
            <Group key={kind} label={label} tone={tone} items={items}>
              {(page) => (
                <PageDiff id={summary.id} page={page} startsOpen={kind === 'changed' && items.length <= FEW} />
              )}
            </Group>
          )
        );
      })}
    </section>
  );
}
