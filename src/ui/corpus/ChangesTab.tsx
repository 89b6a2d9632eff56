import { useMemo } from 'preact/hooks';
import { Empty } from '../controls/Empty.tsx';
import { Group } from '../controls/Group.tsx';
import { WebLink } from '../controls/WebLink.tsx';
import { count } from '../format.ts';
import { corpusRoute } from '../routes.ts';
import type { TabProps } from './tab-props.ts';

export const CHANGE_GROUPS = [
  { kind: 'changed', label: 'Changed', tone: 'warn' },
  { kind: 'removed', label: 'Removed', tone: 'bad' },
  { kind: 'added', label: 'Added', tone: 'good' },
  { kind: 'reconverted', label: 'Reconverted', tone: '' },
] as const;

export function ChangesTab({ summary, open }: TabProps) {
  const pages = useMemo(() => new Map(open?.corpus.pages.map((page) => [page.sourceUrl, page])), [open]);
  const changes = open?.corpus.changes;
  const kinds = CHANGE_GROUPS.filter(({ kind }) => changes?.[kind]?.length);
  if (!changes || !kinds.length) {
    return <Empty title="No changes">Update asks the site what has changed, and those pages are listed here.</Empty>;
  }
  return (
    <div class="stack">
      {kinds.map(({ kind, label, tone }) => (
        <Group key={kind} label={label} tone={tone} items={changes[kind]!}>
          {(url) => {
            const page = pages.get(url);
            if (!page) return <WebLink url={url} />;
            return (
              <p class="facts">
                <a dir="auto" href={corpusRoute(summary.id, 'pages', page.outputPath)}>
                  {page.title || page.outputPath}
                </a>
                <span class="muted">{page.outputPath}</span>
              </p>
            );
          }}
        </Group>
      ))}
      <p class="muted">
        {count(changes.unchanged.length, 'page')} unchanged.{' '}
        {changes.reconverted &&
          'A reconverted page is the same on the site, and a newer Offprint writes it differently. '}
        <a href={corpusRoute(summary.id, 'history')}>See the diffs</a>
      </p>
    </div>
  );
}
