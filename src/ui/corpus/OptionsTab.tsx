import { useEffect, useState } from 'preact/hooks';
import { crawlAgain } from '../../browser/client/crawls.ts';
import { type CrawlOptions, LABELS } from '../../browser/crawl-request.ts';
import { LIST_SOURCE } from '../../engine/sources/index.ts';
import { Alert } from '../controls/Alert.tsx';
import { CorpusFolder } from '../folders/CorpusFolder.tsx';
import { useAction } from '../hooks/use-action.ts';
import { describeTyped, sourceTyped } from '../library/typed-source.ts';
import { OptionFields } from '../options/OptionFields.tsx';
import type { TabProps } from './tab-props.ts';

export function OptionsTab({ summary }: TabProps) {
  const { source, ...stored } = summary.settings;
  const [edits, setEdits] = useState<CrawlOptions>({});
  const [list, setList] = useState<string>();
  const { submit, error } = useAction();
  const hasFailed = summary.state.kind === 'failed';
  // After a failure the corpus has its old options again, and the new ones are offered for another try.
  const [sent, setSent] = useState<{ edits: CrawlOptions; list?: string }>();
  useEffect(() => {
    setEdits((hasFailed && sent?.edits) || {});
    setList(hasFailed ? sent?.list : undefined);
  }, [JSON.stringify(summary.settings), hasFailed]);

  function save() {
    setSent({ edits, list });
    const edited = list === undefined ? source : { ...source, ...sourceTyped(list, { type: source.type }) };
    return crawlAgain(summary, edits, edited);
  }

  return (
    <>
      <section class="card stack">
        <h2>Project folder</h2>
        <CorpusFolder summary={summary} startsOpen />
      </section>
      <form class="card stack" noValidate onSubmit={submit(save)}>
        <h2>Crawl</h2>
        {source.type === LIST_SOURCE && (
          <div class="stack tight">
            <label>
              {LABELS.urls}
              <textarea
                rows={8}
                spellcheck={false}
                value={list ?? source.urls.join('\n')}
                onInput={(event) => setList(event.currentTarget.value)}
              />
            </label>
            <p class="muted">{describeTyped(list ?? source.urls.join('\n'), source.type)}</p>
          </div>
        )}
        <OptionFields
          source={source}
          options={{ ...stored, ...edits }}
          onChange={(change) => setEdits({ ...edits, ...change })}
        />
        <Alert error={error} />
        <div class="row">
          <button class="primary">Save and update</button>
          {hasFailed && sent && <p class="muted">The update failed, so these changes are not saved.</p>}
        </div>
      </form>
    </>
  );
}
