import { ask } from '../../browser/client/background.ts';
import { crawlAgain, crawlAgainTo } from '../../browser/client/crawls.ts';
import type { CorpusSummary } from '../../browser/summary.ts';

interface Step {
  label: string;
  act(): unknown;
  primary?: boolean;
}

function robotsIsTheCause({ state, published, settings }: CorpusSummary): boolean {
  if (settings.ignoreRobots) return false;
  if (state.kind === 'failed') return state.error.detail === 'robots';
  return state.kind === 'done' && !!published?.barredByRobots;
}

function nextSteps(summary: CorpusSummary): (Step | false)[] {
  const { id, state, published } = summary;
  const again = () => crawlAgain(summary);
  const override = robotsIsTheCause(summary) && {
    label: 'Ignore robots.txt and crawl',
    act: () => crawlAgain(summary, { ignoreRobots: true }),
  };
  const accept = { label: 'Accept changes', act: () => crawlAgainTo('acceptChanges', summary) };
  switch (state.kind) {
    case 'crawling':
      return [{ label: 'Pause', act: () => ask('pauseCrawl', id) }];
    case 'paused':
      return [{ label: 'Resume', act: again, primary: true }];
    case 'login':
      return [
        { label: 'Sign in and resume', act: () => ask('signInAndResume', id), primary: true },
        { label: 'Resume', act: again },
      ];
    case 'failed':
      return [
        { label: 'Try again', act: again, primary: !override },
        override,
        state.error.detail === 'held-back' && accept,
      ];
    case 'done':
      return [
        { label: 'Update', act: again },
        published?.isHeldBack
          ? accept
          : !!published?.counts.errors && {
              label: 'Retry failed pages',
              act: () => crawlAgainTo('retryFailed', summary),
            },
        override,
        !!published?.hasOtherVersions && {
          label: 'Crawl all versions',
          act: () => crawlAgain(summary, { allVersions: true }),
        },
      ];
  }
}

/** The next steps of a crawl. They are keyed by position, so the focus stays when Pause turns into Resume. */
export function CrawlButtons({ summary, run }: { summary: CorpusSummary; run(action: () => unknown): void }) {
  return (
    <>
      {nextSteps(summary).map(
        (step, index) =>
          step && (
            <button key={index} type="button" class={step.primary ? 'primary' : ''} onClick={() => run(step.act)}>
              {step.label}
            </button>
          ),
      )}
    </>
  );
}
