import type { Problem } from '../../engine/model/problem.ts';
import { Empty } from '../controls/Empty.tsx';
import { Group } from '../controls/Group.tsx';
import { WebLink } from '../controls/WebLink.tsx';
import { address } from '../format.ts';
import { corpusRoute } from '../routes.ts';
import type { TabProps } from './tab-props.ts';

/** In the order of display: failures, then what was left out on purpose. */
const REASONS: Record<Problem['reason'], string> = {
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
  trap: 'An endless series of addresses',
  'redirected-away': 'Redirects out of the section',
  'not-a-page': 'Not a page',
  excluded: 'Excluded by your patterns',
  pending: 'Not loaded yet',
};

const ProblemRow = ({ problem: { url, reason, message, linkedFrom, kept } }: { problem: Problem }) => (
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
  </>
);

export function ProblemsTab({ summary, open }: TabProps) {
  const problems = open?.corpus.problems ?? [];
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
            {(problem) => <ProblemRow problem={problem} />}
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
