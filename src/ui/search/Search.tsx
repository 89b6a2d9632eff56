import { useEffect, useState } from 'preact/hooks';
import { type SearchState, watchSearch } from '../../browser/client/search.ts';
import { titleOf } from '../../browser/sources.ts';
import { type CorpusSummary, revisionOf } from '../../browser/summary.ts';
import { count } from '../../engine/base/plural.ts';
import { doubtsText } from '../../engine/search/doubts.ts';
import { Alert } from '../controls/Alert.tsx';
import type { TabProps } from '../corpus/tab-props.ts';
import { Hit } from './Hit.tsx';
import './search.css';

const HITS_AT_A_TIME = 10;
const TYPING_PAUSE_MS = 120;

/** The last query of each box, so that going back from a hit shows the hits again. */
const lastQueries = new Map<string, string>();

function useSearch(query: string, limit: number, summaries: CorpusSummary[]): SearchState {
  const [state, setState] = useState<SearchState>({});
  const corpora = summaries.map((summary) => ({ id: summary.id, revision: revisionOf(summary).join() }));
  useEffect(() => {
    if (!query) return setState({});
    let stop: (() => void) | undefined;
    // The earlier hits stay in view while a growing corpus is indexed again.
    const show = (next: SearchState) => setState(({ hits }) => (next.indexing ? { hits, ...next } : next));
    const timer = setTimeout(() => (stop = watchSearch({ query, limit, corpora }, show)), TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stop?.();
    };
  }, [query, limit, JSON.stringify(corpora)]);
  return state;
}

export function Search({ corpora, label }: { corpora: CorpusSummary[]; label: string }) {
  const [text, setText] = useState(lastQueries.get(label) ?? '');
  const [limit, setLimit] = useState(HITS_AT_A_TIME);
  const query = text.trim();
  const { hits, doubts, indexing, error } = useSearch(query, limit, corpora);
  const nameOf = (id: string) => corpora.filter((corpus) => corpus.id === id).map(titleOf)[0];
  const hasMore = hits?.length === limit;

  function type(typed: string): void {
    lastQueries.set(label, typed);
    setText(typed);
    setLimit(HITS_AT_A_TIME);
  }

  function outcome(): string {
    if (!query || error) return '';
    if (indexing) return `Indexing ${nameOf(indexing.corpusId) ?? 'the pages'}…`;
    if (!hits) return 'Searching…';
    if (!hits.length) return 'Nothing matches. Try other words.';
    return hasMore ? `The best ${count(hits.length, 'section')}` : count(hits.length, 'section');
  }

  return (
    <div role="search" aria-label={label} class="search stack tight">
      <input
        type="search"
        aria-label={label}
        placeholder={`${label}: an API name or some words`}
        maxLength={1000}
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
      />
      <p class="muted" aria-live="polite">
        {outcome()}
      </p>
      {doubts && doubtsText(doubts) && <p class="note warn">{doubtsText(doubts)}</p>}
      {indexing && <progress aria-label="Indexing" max={100} value={indexing.percent} />}
      <Alert error={error} />
      {!!hits?.length && (
        <ol class="list card" aria-label="Hits">
          {hits.map((hit, rank) => (
            <Hit
              key={rank}
              hit={hit}
              query={[query, ...(doubts?.corrected.map(({ name }) => name) ?? [])].join(' ')}
              corpusName={corpora.length > 1 ? nameOf(hit.corpusId) : undefined}
            />
          ))}
        </ol>
      )}
      {hasMore && (
        <button type="button" onClick={() => setLimit(limit + HITS_AT_A_TIME)}>
          Show more
        </button>
      )}
    </div>
  );
}

export const SearchTab = ({ summary }: TabProps) => <Search corpora={[summary]} label={`Search ${titleOf(summary)}`} />;
