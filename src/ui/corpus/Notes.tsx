import type { CorpusSummary } from '../../browser/summary.ts';
import { count } from '../format.ts';
import { corpusRoute } from '../routes.ts';

export function OpenTabs({ summary: { state, openTabs } }: { summary: CorpusSummary }) {
  if (state.kind !== 'crawling' || !openTabs) return null;
  return (
    <p class="muted">
      Offprint has {count(openTabs, 'background tab')} open, to read this site as you would see it, and closes{' '}
      {openTabs > 1 ? 'them' : 'it'} again.
    </p>
  );
}

/** What there is to say of a corpus beyond its status. */
export function Notes({ summary }: { summary: CorpusSummary }) {
  const { id, state, published, unseen } = summary;
  return (
    <>
      {state.kind === 'crawling' && state.resumed && <p class="muted">{state.resumed}</p>}
      <OpenTabs summary={summary} />
      {state.kind === 'login' && <p class="note warn">{state.message}</p>}
      {state.kind === 'failed' && published && (
        <p class="note">The {count(published.counts.pages, 'page')} of the last crawl are kept.</p>
      )}
      {state.kind === 'done' &&
        published?.notices.map((notice) => (
          <p key={notice} class="note warn">
            {notice}
          </p>
        ))}
      {unseen === 'changes' && (
        <p class="note busy">
          A scheduled update found changes. <a href={corpusRoute(id, 'history')}>See what changed</a>
        </p>
      )}
    </>
  );
}
