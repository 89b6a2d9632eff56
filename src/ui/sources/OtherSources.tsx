import { useState } from 'preact/hooks';
import { requestCrawl } from '../../browser/client/crawls.ts';
import { ownContainer } from '../../browser/client/tabs.ts';
import { addressesInWindow } from '../../browser/client/window-tabs.ts';
import { DEFAULT_SOURCE, SOURCE_NAMES, sourceAt, sourceTypeNamed } from '../../engine/sources/index.ts';
import { Alert } from '../controls/Alert.tsx';
import { withScheme } from '../format.ts';
import { useAction } from '../hooks/use-action.ts';
import { useAsync } from '../hooks/use-async.ts';

const KINDS = SOURCE_NAMES.filter((name) => name !== DEFAULT_SOURCE && sourceTypeNamed(name).form);
const formOf = (name: string) => sourceTypeNamed(name).form!;

export function OtherSources() {
  const [kind, setKind] = useState(KINDS.find((name) => formOf(name).describeList)!);
  const [texts, setTexts] = useState<Record<string, string>>({});
  const [isTicked, setTicked] = useState(true);
  const { value: cookieStoreId } = useAsync(ownContainer, []);
  const { run, submit, error } = useAction();

  const text = texts[kind] ?? '';
  const setText = (value: string) => setTexts({ ...texts, [kind]: value });
  const { label, placeholder, hint, describeList, choice } = formOf(kind);
  const field = {
    placeholder,
    value: text,
    spellcheck: false,
    onInput: (event: { currentTarget: { value: string } }) => setText(event.currentTarget.value),
  };

  async function crawl() {
    const source = sourceAt(describeList ? text : withScheme(text.trim()), { type: kind });
    await requestCrawl({ source: { ...source, ...(!isTicked && choice?.unticked) }, options: {}, cookieStoreId });
    setText('');
  }

  const addTabs = async () => setText([text.trim(), ...(await addressesInWindow())].filter(Boolean).join('\n'));

  return (
    <details class="card">
      <summary>From a list of URLs, your tabs, an llms.txt, GitHub, a wiki or a whole site</summary>
      <form class="stack" aria-label="Other sources" noValidate onSubmit={submit(crawl)}>
        <div class="row" role="radiogroup" aria-label="Source">
          {KINDS.map((value) => (
            <label key={value} class="check">
              <input type="radio" name="kind" checked={value === kind} onChange={() => run(() => setKind(value))} />
              {formOf(value).name}
            </label>
          ))}
        </div>
        <label>
          {label}
          {describeList ? <textarea rows={5} {...field} /> : <input inputMode="url" {...field} />}
        </label>
        <p class="muted">{describeList?.(text) ?? hint}</p>
        {choice && (
          <label class="check">
            <input type="checkbox" checked={isTicked} onChange={(event) => setTicked(event.currentTarget.checked)} />
            {choice.label}
          </label>
        )}
        <Alert error={error} />
        <div class="row">
          <button class="primary">Add to library</button>
          {describeList && (
            <button type="button" onClick={() => run(addTabs)}>
              List this window’s tabs
            </button>
          )}
        </div>
      </form>
    </details>
  );
}
