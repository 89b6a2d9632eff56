import type { ComponentChildren } from 'preact';
import { ask } from '../../browser/client/background.ts';
import { addressOf } from '../../browser/sources.ts';
import type { CorpusSummary, PublishedSummary } from '../../browser/summary.ts';
import { sourceFor } from '../../engine/sources/index.ts';
import { CHANGE_KINDS } from '../../engine/corpus/changes.ts';
import { CorpusFolder } from '../bridge/CorpusFolder.tsx';
import { Alert } from '../controls/Alert.tsx';
import { Confirm } from '../controls/Confirm.tsx';
import { WebLink } from '../controls/WebLink.tsx';
import { count, moment, number } from '../format.ts';
import { Unseen } from '../history/Unseen.tsx';
import { useAction } from '../hooks/use-action.ts';
import { corpusRoute } from '../routes.ts';
import { CrawlButtons } from './CrawlButtons.tsx';
import { Status } from './Status.tsx';
import { ZipButton } from './ZipButton.tsx';

function LastRun({ id, published: { completedAt, changes, counts } }: { id: string; published: PublishedSummary }) {
  const kinds = CHANGE_KINDS.filter((kind) => changes[kind]);
  const isFirst = !changes.unchanged && !changes.changed && !changes.removed && !changes.reconverted;
  const problems = counts.errors + counts.skipped;
  return (
    <p class="muted facts">
      <span>Crawled {moment(completedAt)}</span>
      {!isFirst && (
        <a href={corpusRoute(id, 'changes')}>
          {kinds.map((kind) => `${number(changes[kind]!)} ${kind}`).join(', ') || 'No changes'}
        </a>
      )}
      {problems > 0 && <a href={corpusRoute(id, 'problems')}>{count(problems, 'URL')} not saved</a>}
    </p>
  );
}

/** `children` is the heading. */
export function CorpusCard({ summary, children }: { summary: CorpusSummary; children: ComponentChildren }) {
  const { id, name, state, published, progress } = summary;
  const { source } = summary.settings;
  const { run, error } = useAction();
  const isDone = state.kind === 'done';
  return (
    <article class="card stack" aria-label={name}>
      <header>
        {children}
        <WebLink url={(sourceFor(source).policy.followsLinks && summary.scope) || addressOf(source)} />
      </header>
      <Status summary={summary} />
      {state.kind === 'crawling' && state.resumed && <p class="muted">{state.resumed}</p>}
      {state.kind === 'login' && <p class="note warn">{state.message}</p>}
      {state.kind === 'failed' && published && (
        <p class="note">The {count(published.counts.pages, 'page')} of the last crawl are kept.</p>
      )}
      {isDone &&
        published?.notices.map((notice) => (
          <p key={notice} class="note warn">
            {notice}
          </p>
        ))}
      <Unseen summary={summary} />
      <Alert error={error} />
      <footer class="row">
        {(published || !!progress?.pages || state.kind === 'paused' || state.kind === 'login') && (
          <ZipButton summary={summary} run={run} />
        )}
        <CrawlButtons summary={summary} run={run} />
        {!isDone && (published || state.kind === 'crawling') ? (
          <button type="button" class="quiet" onClick={() => run(() => ask('cancelCrawl', id))}>
            Cancel
          </button>
        ) : (
          <Confirm
            label="Delete"
            question={`Delete ${name}?`}
            yes="Delete corpus"
            onConfirm={() => run(() => ask('deleteCorpus', id))}
          >
            Its pages are removed from the browser. Files that you have downloaded stay.
          </Confirm>
        )}
        {published && <LastRun id={id} published={published} />}
      </footer>
      <CorpusFolder summary={summary} />
    </article>
  );
}
