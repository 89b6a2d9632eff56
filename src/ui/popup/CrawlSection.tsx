import { useMemo, useState } from 'preact/hooks';
import { requestCrawl } from '../../browser/client/crawls.ts';
import { type ActiveTab, openLibrary } from '../../browser/client/tabs.ts';
import { findCorpus } from '../../browser/sources.ts';
import { proposeScope, scopeChoices } from '../../engine/url/scope.ts';
import { Alert } from '../controls/Alert.tsx';
import { CrawlButtons } from '../corpus/CrawlButtons.tsx';
import { Status } from '../corpus/Status.tsx';
import { address, count } from '../format.ts';
import { useAction } from '../hooks/use-action.ts';
import { useAsync } from '../hooks/use-async.ts';
import { useCorpora } from '../hooks/use-corpora.ts';
import { corpusRoute } from '../routes.ts';
import { previewSection } from './section-preview.ts';

export function CrawlSection({ tab, url }: { tab: ActiveTab; url: string }) {
  const { value: links = [], settled } = useAsync(() => tab.run('readLinks'), []);
  const [chosen, setChosen] = useState<string>();
  const { corpora = [] } = useCorpora();
  const { options, cookieStoreId } = tab;
  const sourceOf = (limit: string) => ({ type: 'web', url, limit }) as const;
  const corpusOf = (limit: string) => findCorpus(corpora, sourceOf(limit), cookieStoreId);
  const proposed = proposeScope(url, links);
  // A section that is already in the library comes first, so that its pages do not end up in two corpora.
  const scope = chosen ?? [proposed, ...scopeChoices(url)].find(corpusOf) ?? proposed;
  const { value: listed } = useAsync(async () => (settled ? tab.run('readIndexLinks', scope) : []), [scope, settled]);
  const preview = useMemo(() => previewSection(scope, url, [...(listed ?? []), ...links]), [scope, listed, settled]);
  const { run, error } = useAction();

  const source = sourceOf(scope);
  const known = corpusOf(scope);
  const crawl = () => requestCrawl({ source, options: known ? {} : options, cookieStoreId });

  return (
    <section class="stack">
      <label>
        Section
        <select value={scope} onChange={(event) => setChosen(event.currentTarget.value)}>
          {scopeChoices(url).map((choice) => (
            <option key={choice} value={choice}>
              {address(choice)}
            </option>
          ))}
        </select>
      </label>
      {known ? (
        <Status summary={known} />
      ) : (
        <p class="muted two-lines">
          {settled && `About ${count(preview.pages, 'page')}, perhaps more`}
          {preview.titles.map((title, index) => (
            <>
              {index ? ', ' : ': '}
              <bdi>{title}</bdi>
            </>
          ))}
        </p>
      )}
      <Alert error={error} />
      <div class="row">
        {!known || known.state.kind === 'done' ? (
          <button type="button" class="grow" disabled={!settled} onClick={() => run(crawl)}>
            Crawl this section
          </button>
        ) : (
          <CrawlButtons summary={known} run={run} />
        )}
        {known && (
          <button type="button" class="quiet" onClick={() => openLibrary(corpusRoute(known.id))}>
            {known.state.kind === 'done' ? 'Read or download' : 'Open'}
          </button>
        )}
      </div>
    </section>
  );
}
