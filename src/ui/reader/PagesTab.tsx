import { useMemo, useState } from 'preact/hooks';
import { Empty } from '../controls/Empty.tsx';
import type { TabProps } from '../corpus/tab-props.ts';
import { corpusRoute } from '../routes.ts';
import { PageTree } from './PageTree.tsx';
import { Reader } from './Reader.tsx';
import { filterPages } from './tree-rows.ts';

export function PagesTab({ summary: { id }, open, item, anchor }: TabProps) {
  const [query, setQuery] = useState('');
  const pages = open?.corpus.pages;
  const matches = useMemo(() => filterPages(pages ?? [], query), [pages, query]);
  const page = useMemo(() => (item ? pages?.find(({ outputPath }) => outputPath === item) : pages?.[0]), [pages, item]);
  if (!open || !pages?.length) return <Empty title="No pages yet">Pages appear here as the crawl stores them.</Empty>;

  return (
    <div class="panes">
      <div class="side">
        <input
          type="search"
          aria-label="Filter pages"
          placeholder="Filter by title or path"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        {matches.length ? (
          <PageTree
            pages={matches}
            selected={page?.outputPath ?? ''}
            onSelect={(path) => (location.hash = corpusRoute(id, 'pages', path))}
          />
        ) : (
          <p class="muted">No title or path matches.</p>
        )}
      </div>
      {page ? (
        <Reader id={id} open={open} page={page} anchor={anchor} />
      ) : (
        <Empty title="No such page">{item} is not in this corpus. Choose a page from the list.</Empty>
      )}
    </div>
  );
}
