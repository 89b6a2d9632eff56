import { useMemo, useState } from 'preact/hooks';
import type { PageChange, RunChanges } from '../../browser/client/history.ts';
import { Alert } from '../controls/Alert.tsx';
import { address, count } from '../format.ts';
import { useAsync } from '../hooks/use-async.ts';
import { diffRows } from './diff-rows.ts';

interface Props {
  changes: RunChanges;
  page: PageChange;
}

const FIRST_SHOWN = 300;
const TAGS = { added: 'ins', removed: 'del', same: 'span', gap: 'span' } as const;

function Lines({ changes, page }: Props) {
  const { value: hunks, error, settled } = useAsync(() => changes.diffOf(page), [page]);
  const [shown, setShown] = useState(FIRST_SHOWN);
  const { rows, left } = useMemo(() => diffRows(hunks ?? '', shown), [hunks, shown]);
  if (!settled || error) return <Alert error={error} />;
  if (hunks === undefined) return <p class="muted">The earlier text is no longer kept. Settings can keep more runs.</p>;
  if (!hunks && page.before?.title === page.after?.title) return <p class="muted">The text is the same.</p>;
  if (!hunks) return <p class="muted">Only the title differs. It was “{page.before?.title}”.</p>;
  return (
    <>
      <div class="diff">
        {rows.map(({ kind, line, parts }, index) => {
          const Line = TAGS[kind];
          return (
            <Line key={index} class={kind} data-number={line}>
              {parts.map(({ text, marked }, at) => (marked ? <mark key={at}>{text}</mark> : text))}
            </Line>
          );
        })}
      </div>
      {left > 0 && (
        <button type="button" class="quiet" onClick={() => setShown(shown * 4)}>
          Show more ({count(left, 'line')} left)
        </button>
      )}
    </>
  );
}

/** A page's name, which opens to its diff. The diff is made only then. */
export function PageDiff({ changes, page, link, startsOpen }: Props & { link?: string; startsOpen: boolean }) {
  const [isOpen, setOpen] = useState(startsOpen);
  const version = page.after ?? page.before;
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <bdi>{version?.title || address(page.url)}</bdi> <span class="muted">{version?.outputPath}</span>
      </summary>
      {isOpen && <Lines changes={changes} page={page} />}
      {link && (
        <a class="read" href={link}>
          Read the page
        </a>
      )}
    </details>
  );
}
