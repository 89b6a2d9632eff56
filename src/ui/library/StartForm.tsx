import { useState } from 'preact/hooks';
import { requestCrawl } from '../../browser/client/crawls.ts';
import { ownContainer } from '../../browser/client/tabs.ts';
import { addressesInWindow } from '../../browser/client/window-tabs.ts';
import { type CrawlOptions, LABELS, settingsOf } from '../../browser/crawl-request.ts';
import { rememberSite } from '../../browser/preferences.ts';
import { addressOf, findCorpus } from '../../browser/sources.ts';
import type { CorpusSummary } from '../../browser/summary.ts';
import { tryOr } from '../../engine/base/try-or.ts';
import { LIST_SOURCE, SOURCE_NAMES, sourceTypeNamed } from '../../engine/sources/index.ts';
import { Alert } from '../controls/Alert.tsx';
import { useAction } from '../hooks/use-action.ts';
import { useAsync } from '../hooks/use-async.ts';
import { usePreferences } from '../hooks/use-preferences.ts';
import { OptionFields } from '../options/OptionFields.tsx';
import { describeTyped, sourceTyped } from './typed-source.ts';

const MOST_ROWS = 8;
const KINDS = SOURCE_NAMES.filter((name) => sourceTypeNamed(name).form);
const EMPTY = { text: '', type: '', limit: '', isTicked: true, remember: false, edits: {} as CrawlOptions };

export function StartForm({ corpora }: { corpora: CorpusSummary[] }) {
  const [form, setForm] = useState(EMPTY);
  const set = (change: Partial<typeof EMPTY>) => setForm((last) => ({ ...last, ...change }));
  const { value: preferences } = usePreferences();
  const { value: cookieStoreId } = useAsync(ownContainer, []);
  const { run, submit, error } = useAction();

  const type = form.type || undefined;
  const typed = () => sourceTyped(form.text, { type, limit: form.limit });
  // The error is shown when the form is sent.
  const source = tryOr(() => settingsOf({ source: typed(), options: {} }).source, undefined);
  const { choice, placeholder } = sourceTypeNamed(type ?? source?.type ?? KINDS[0]!).form!;
  const narrowed = form.isTicked ? {} : choice?.unticked;
  const corpus = source && findCorpus(corpora, { ...source, ...narrowed }, cookieStoreId);
  const { source: stored, ...known } = corpus?.settings ?? {};
  const site = source && new URL(addressOf(source)).origin;
  const options: CrawlOptions = { ...preferences?.sites[site ?? ''], ...known, ...form.edits };
  const hint = describeTyped(form.text, type);

  async function crawl() {
    await requestCrawl({ source: stored ?? { ...typed(), ...narrowed }, options, cookieStoreId });
    if (form.remember) await rememberSite(site!, options);
    setForm(EMPTY);
  }

  function sendOnEnter(event: KeyboardEvent) {
    const isList = (type ?? source?.type) === LIST_SOURCE;
    if (event.key === 'Enter' && !event.shiftKey && !event.isComposing && !isList) submit(crawl)(event);
  }

  async function addTabs() {
    set({ type: LIST_SOURCE, text: [form.text.trim(), ...(await addressesInWindow())].filter(Boolean).join('\n') });
  }

  const checkbox = (key: 'isTicked' | 'remember', label: string) => (
    <label class="check">
      <input type="checkbox" checked={form[key]} onChange={(event) => set({ [key]: event.currentTarget.checked })} />
      {label}
    </label>
  );

  return (
    <form class="start stack tight" aria-label="New crawl" noValidate onSubmit={submit(crawl)}>
      <div class="address-row">
        <textarea
          aria-label={LABELS.url}
          rows={Math.min(MOST_ROWS, form.text.split('\n').length)}
          wrap="off"
          inputMode="url"
          spellcheck={false}
          placeholder={type ? placeholder.split('\n')[0] : 'Add an address, a list of them, or owner/repo'}
          value={form.text}
          onInput={(event) => set({ text: event.currentTarget.value })}
          onKeyDown={sendOnEnter}
        />
        <button class="primary">Crawl</button>
      </div>
      {hint && <p class="muted">{hint}</p>}
      <Alert error={error} />
      <details>
        <summary>Options</summary>
        <div class="card stack">
          <div class="fields">
            <label>
              Source
              <select value={form.type} onChange={(event) => set({ type: event.currentTarget.value })}>
                <option value="">Found automatically</option>
                {KINDS.map((name) => (
                  <option key={name} value={name}>
                    {sourceTypeNamed(name).form!.name}
                  </option>
                ))}
              </select>
            </label>
            <div class="row end-aligned">
              <button type="button" onClick={() => run(addTabs)}>
                List this window’s tabs
              </button>
            </div>
            <label class="wide">
              <span>
                {LABELS.limit} <span class="muted">(the URL prefix to stay under)</span>
              </span>
              <input
                spellcheck={false}
                placeholder="The start page’s own section"
                disabled={!!source && !('limit' in sourceTypeNamed(source.type).schema.shape)}
                value={form.limit}
                onInput={(event) => set({ limit: event.currentTarget.value })}
              />
            </label>
          </div>
          {choice && checkbox('isTicked', choice.label)}
          <OptionFields
            source={source}
            options={options}
            onChange={(change) => set({ edits: { ...form.edits, ...change } })}
          />
          {checkbox('remember', 'Remember these options for this site')}
        </div>
      </details>
    </form>
  );
}
