import { listRuns } from '../../browser/client/history.ts';
import { Alert } from '../controls/Alert.tsx';
import { Empty } from '../controls/Empty.tsx';
import { RunChanges } from '../history/RunChanges.tsx';
import { useAsync } from '../hooks/use-async.ts';
import type { TabProps } from './tab-props.ts';

export function ChangesTab({ summary }: TabProps) {
  const { value: runs, error } = useAsync(() => listRuns(summary.id), [summary.published?.completedAt]);
  if (!runs) return <Alert error={error} />;
  if (!runs[0]) return <Empty title="No changes yet">What a crawl adds, changes and removes is shown here.</Empty>;
  return <RunChanges key={runs[0].number} summary={summary} run={runs[0]} isLatest />;
}
