import { storageUsed } from '../../browser/client/read-corpus.ts';
import type { CorpusSummary } from '../../browser/summary.ts';
import { CorpusCard } from '../corpus/CorpusCard.tsx';
import { size } from '../format.ts';
import { useAsync } from '../hooks/use-async.ts';
import { Search } from '../search/Search.tsx';
import { StartForm } from './StartForm.tsx';
import { Welcome } from './Welcome.tsx';

export function Home({ corpora }: { corpora: CorpusSummary[] }) {
  const { value: bytes } = useAsync(storageUsed, [
    corpora.map(({ state, progress }) => [state.kind, Math.floor((progress?.pages ?? 0) / 50)]).join(),
  ]);
  const isEmpty = !corpora.length;
  return (
    <main class="narrow stack">
      {isEmpty ? (
        <div class="greeting">
          <h1>Welcome to Offprint</h1>
          <p>It turns the documentation that you can read in this browser into Markdown for your coding agent.</p>
        </div>
      ) : (
        <div class="title-row">
          <h1>Library</h1>
          <Search corpora={corpora} label="Search the library" />
        </div>
      )}
      <StartForm corpora={corpora} />
      {isEmpty && <Welcome />}
      {corpora.map((summary) => (
        <CorpusCard key={summary.id} summary={summary} />
      ))}
      {!isEmpty && bytes !== undefined && <p class="muted">{size(bytes)} stored in this browser</p>}
    </main>
  );
}
