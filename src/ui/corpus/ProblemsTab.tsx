import { crawlAgain } from '../../browser/client/crawls.ts';
import { mayBeOverruled } from '../../engine/crawl/declared-pages.ts';
import { mayBePage, type Problem } from '../../engine/model/problem.ts';
import { patternFor } from '../../engine/url/patterns.ts';
import { Alert } from '../controls/Alert.tsx';
import { Empty } from '../controls/Empty.tsx';
import { Group } from '../controls/Group.tsx';
import { WebLink } from '../controls/WebLink.tsx';
import { address } from '../format.ts';
import { useAction } from '../hooks/use-action.ts';
import { corpusRoute } from '../routes.ts';
import type { TabProps } from './tab-props.ts';

/** In the order of display: failures, then what was left out on purpose. */
const REASONS: Record<Problem['reason'], string> = {
  'held-back': 'Held back, as in an outage',
  login: 'Sign-in needed',
  forbidden: 'Forbidden',
  network: 'Unreachable',
  timeout: 'Timed out',
  http: 'Server error',
  'error-page': 'An error page',
  'not-found': 'Not found',
  'soft-404': 'A “not found” page',
  'redirect-loop': 'Redirects without end',
  'too-large': 'Too large',
  unconvertible: 'Could not be converted',
  empty: 'No content',
  robots: 'Forbidden by robots.txt',
  'page-limit': 'Past the page limit',
  'depth-limit': 'Past the depth limit',
  unsafe: 'Might sign out or change data',
  'other-version': 'Another version or language',
  trap: 'An endless series of addresses',
  'redirected-away': 'Redirects out of the section',
  'not-a-page': 'Not a page',
  excluded: 'Excluded by your patterns',
  pending: 'Not loaded yet',
};

const ProblemRow = ({
  problem: { url, reason, message, linkedFrom, kept },
  declare,
}: {
  problem: Problem;
  declare?(): void;
}) => (
  <>
    {/* One click on such a link would do what the crawl took care not to. */}
    {reason === 'unsafe' ? <span class="address">{address(url)}</span> : <WebLink url={url} />}
    <p class="muted facts">
      <span>{message}</span>
      {kept && <span>The earlier version is kept</span>}
      {linkedFrom && (
        <span>
          Linked from <WebLink url={linkedFrom} />
        </span>
      )}
    </p>
    {declare && (
      <button type="button" aria-label={`This is a page: ${address(url)}`} onClick={declare}>
        This is a page
      </button>
    )}
  </>
);

export function ProblemsTab({ summary, open }: TabProps) {
  const { run, error } = useAction();
  const declare = (url: string) =>
    run(() => crawlAgain(summary, { pages: [...(summary.settings.pages ?? []), patternFor(url)] }));
  const problems = open?.corpus.problems.filter(mayBePage) ?? [];
  const warned = open?.corpus.pages.filter((page) => page.warnings.length) ?? [];
  if (!problems.length && !warned.length) {
    return (
      <Empty title="No problems">
        A URL that fails or is skipped is listed here, with the reason and the page that linked to it.
      </Empty>
    );
  }
  return (
    <div class="stack">
      <Alert error={error} />
      {Object.entries(REASONS).map(([reason, title]) => {
        const group = problems.filter((problem) => problem.reason === reason);
        if (!group.length) return null;
        const failed = group[0]!.kind === 'error';
        return (
          <Group
            key={reason}
            title={title}
            tone={failed ? 'bad' : ''}
            label={failed ? 'Failed' : 'Skipped'}
            items={group}
          >
            {(problem) => (
              <ProblemRow
                problem={problem}
                declare={mayBeOverruled(problem) ? () => declare(problem.url) : undefined}
              />
            )}
          </Group>
        );
      })}
      {warned.length > 0 && (
        <Group title="Saved, but worth a look" tone="warn" label="Warning" items={warned}>
          {({ outputPath, warnings }) => (
            <>
              <a href={corpusRoute(summary.id, 'pages', outputPath)}>{outputPath}</a>
              <p class="muted">{warnings.join(' ')}</p>
            </>
          )}
        </Group>
      )}
    </div>
  );
}
