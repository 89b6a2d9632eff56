import { useState } from 'preact/hooks';
import { requestCrawl } from '../../browser/client/crawls.ts';
import { ownContainer } from '../../browser/client/tabs.ts';
import { type CrawlOptions, LABELS } from '../../browser/crawl-request.ts';
import { rememberSite } from '../../browser/preferences.ts';
import { findCorpus } from '../../browser/sources.ts';
import type { CorpusSummary } from '../../browser/summary.ts';
import { DEFAULT_SOURCE, sourceAt } from '../../engine/sources/index.ts';
import { parseWebUrl } from '../../engine/url/web-url.ts';
import { Alert } from '../controls/Alert.tsx';
import { withScheme } from '../format.ts';
import { useAction } from '../hooks/use-action.ts';
import { useAsync } from '../hooks/use-async.ts';
import { usePreferences } from '../hooks/use-preferences.ts';
import { OptionFields } from '../options/OptionFields.tsx';

export function StartForm({ corpora }: { corpora: CorpusSummary[] }) {
  const [typed, setTyped] = useState('');
  const [limit, setLimit] = useState('');
  const [edits, setEdits] = useState<CrawlOptions>({});
  const [remember, setRemember] = useState(false);
  const { value: preferences } = usePreferences();
  const { value: cookieStoreId } = useAsync(ownContainer, []);
  const { submit, error } = useAction();

  const url = withScheme(typed.trim());
  const section = { type: DEFAULT_SOURCE, url, limit: withScheme(limit.trim()) || undefined } as const;
  const [corpus] = [section, { ...section, mayBeOther: section.limit ? undefined : true } as const].flatMap(
    (source) => findCorpus(corpora, source, cookieStoreId) ?? [],
  );
  const { source: stored, ...known } = corpus?.settings ?? {};
  const options: CrawlOptions = { ...preferences?.sites[parseWebUrl(url)?.origin ?? ''], ...known, ...edits };

  async function crawl() {
    await requestCrawl({ source: stored ?? sourceAt(url, { limit: section.limit }), options, cookieStoreId });
    if (remember) await rememberSite(url, options);
    setTyped('');
    setLimit('');
    setEdits({});
    setRemember(false);
  }

  return (
    <form class="card stack" aria-label="New crawl" noValidate onSubmit={submit(crawl)}>
      <div class="start">
        <label>
          {LABELS.url}
          <input
            inputMode="url"
            spellcheck={false}
            placeholder="https://docs.example.com/guide/"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <button class="primary">Crawl</button>
      </div>
      <Alert error={error} />
      <details>
        <summary>Options</summary>
        <div class="stack">
          <label>
            <span>
              {LABELS.limit} <span class="muted">(the URL prefix to stay under)</span>
            </span>
            <input
              spellcheck={false}
              placeholder="The start page’s own section"
              value={limit}
              onInput={(event) => setLimit(event.currentTarget.value)}
            />
          </label>
          <OptionFields options={options} onChange={(change) => setEdits({ ...edits, ...change })} />
          <label class="check">
            <input type="checkbox" checked={remember} onChange={(event) => setRemember(event.currentTarget.checked)} />
            Remember these options for this site
          </label>
        </div>
      </details>
    </form>
  );
}
