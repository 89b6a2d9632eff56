import type { ComponentType } from 'preact';
import { openCorpus } from '../../browser/client/read-corpus.ts';
import { type CorpusSummary, revisionOf } from '../../browser/summary.ts';
import { Alert } from '../controls/Alert.tsx';
import { HistoryTab } from '../history/HistoryTab.tsx';
import { useSeen } from '../history/Unseen.tsx';
import { useAsync } from '../hooks/use-async.ts';
import { PagesTab } from '../reader/PagesTab.tsx';
import { corpusRoute } from '../routes.ts';
import { SearchTab } from '../search/Search.tsx';
import { ChangesTab } from './ChangesTab.tsx';
import { CorpusCard } from './CorpusCard.tsx';
import { OptionsTab } from './OptionsTab.tsx';
import { ProblemsTab } from './ProblemsTab.tsx';
import type { TabProps } from './tab-props.ts';

const TABS: { id: string; label: string; View: ComponentType<TabProps> }[] = [
  { id: 'pages', label: 'Pages', View: PagesTab },
  { id: 'search', label: 'Search', View: SearchTab },
  { id: 'problems', label: 'Problems', View: ProblemsTab },
  { id: 'changes', label: 'Changes', View: ChangesTab },
  { id: 'history', label: 'History', View: HistoryTab },
  { id: 'options', label: 'Options', View: OptionsTab },
];

export function CorpusView({ summary, rest: [tabId, item, anchor] }: { summary: CorpusSummary; rest: string[] }) {
  const { value: open, error, settled } = useAsync(() => openCorpus(summary.id), revisionOf(summary));
  useSeen(summary);
  const current = TABS.find(({ id }) => id === tabId) ?? TABS[0]!;
  return (
    <main class="corpus stack">
      <CorpusCard summary={summary}>
        <h1 dir="auto">{summary.name}</h1>
      </CorpusCard>
      <nav class="tabs" aria-label="Corpus">
        {TABS.map(({ id, label }) => (
          <a key={id} href={corpusRoute(summary.id, id)} aria-current={id === current.id ? 'page' : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <Alert error={error} />
      {settled && !error && <current.View summary={summary} open={open} item={item} anchor={anchor} />}
    </main>
  );
}
