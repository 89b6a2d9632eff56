import { listRuns, type RunSummary } from '../../browser/client/history.ts';
import { CHANGE_KINDS } from '../../engine/corpus/changes.ts';
import { Alert } from '../controls/Alert.tsx';
import { Empty } from '../controls/Empty.tsx';
import type { TabProps } from '../corpus/tab-props.ts';
import { count, moment, number } from '../format.ts';
import { useAsync } from '../hooks/use-async.ts';
import { corpusRoute } from '../routes.ts';
import { RunChanges } from './RunChanges.tsx';
import { ScheduleField } from './ScheduleField.tsx';

function describe({ number: run, pages, changes }: RunSummary): string {
  if (run === 1) return `First crawl, ${count(pages, 'page')}`;
  const kinds = CHANGE_KINDS.filter((kind) => changes[kind]);
  return kinds.map((kind) => `${number(changes[kind]!)} ${kind}`).join(', ') || 'No changes';
}

export function HistoryTab({ summary, item }: TabProps) {
  const { value: runs, error } = useAsync(() => listRuns(summary.id), [summary.published?.completedAt]);
  if (!runs) return <Alert error={error} />;
  const shown = runs.find((run) => String(run.number) === item) ?? runs[0];
  if (!shown) return <Empty title="No finished run yet">Each run is listed here, with what it changed.</Empty>;
  return (
    <div class="history">
      <div class="card stack">
        <ScheduleField summary={summary} />
        <nav aria-label="Runs">
          {runs.map((run) => (
            <a
              key={run.number}
              href={corpusRoute(summary.id, 'history', String(run.number))}
              aria-current={run === shown ? 'true' : undefined}
            >
              {moment(run.completedAt)} <span class="muted">{describe(run)}</span>
            </a>
          ))}
        </nav>
      </div>
      <RunChanges key={shown.number} summary={summary} run={shown} />
    </div>
  );
}
