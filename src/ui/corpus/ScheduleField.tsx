import { ask } from '../../browser/client/background.ts';
import type { CorpusSummary, Schedule } from '../../browser/summary.ts';

interface Props {
  summary: CorpusSummary;
  run(action: () => unknown): void;
}

export const ScheduleField = ({ summary: { id, schedule }, run }: Props) => (
  <label class="inline" title="While the browser is open. The toolbar button shows when something has changed.">
    Update by itself
    <select
      value={schedule ?? ''}
      onChange={({ currentTarget: { value } }) => run(() => ask('setSchedule', id, (value || null) as Schedule | null))}
    >
      <option value="">Never</option>
      <option value="daily">Every day</option>
      <option value="weekly">Every week</option>
    </select>
  </label>
);
