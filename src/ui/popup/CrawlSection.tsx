import { useMemo, useState } from 'preact/hooks';
import { ask } from '../../browser/client/background.ts';
import { requestCrawl } from '../../browser/client/crawls.ts';
import { type ActiveTab, openLibrary } from '../../browser/client/tabs.ts';
import { findCorpus } from '../../browser/sources.ts';
import { Alert } from '../controls/Alert.tsx';
import { CrawlButtons } from '../corpus/CrawlButtons.tsx';
import { OpenTabs } from '../corpus/Notes.tsx';
import { Status } from '../corpus/Status.tsx';
import { useAction } from '../hooks/use-action.ts';
import { useAsync } from '../hooks/use-async.ts';
import { useCorpora } from '../hooks/use-corpora.ts';
import { useSeen } from '../hooks/use-seen.ts';
import { corpusRoute } from '../routes.ts';
import { type SectionChoice, sectionChoices } from './section-choices.ts';

export function CrawlSection({ tab, url }: { tab: ActiveTab; url: string }) {
  const { value: choices } = useAsync(() => sectionChoices(tab, url), []);
  const [chosen, setChosen] = useState<string>();
  const { corpora = [] } = useCorpora();
  const { options, cookieStoreId } = tab;
  const corpusOf = ({ source }: SectionChoice) => findCorpus(corpora, source, cookieStoreId);
  // A section that is already in the library comes first, so that its pages do not end up in two corpora.
  const choice =
    choices &&
    (choices.all.find(({ key }) => key === chosen) ??
      [choices.proposed, ...choices.all].find(corpusOf) ??
      choices.proposed);
  const known = choice && corpusOf(choice);
  const { value: looked } = useAsync(
    async () => (choice && !known ? { choice, ...(await choice.preview()) } : undefined),
    [choice, !known],
  );
  const glance = useMemo(() => choice?.glance, [choice]);
  const preview = looked?.choice === choice ? looked : glance;
  const { run, error } = useAction();

  function crawl() {
    const links = choices!.links.filter((link) => new URL(link.url).host === new URL(url).host);
    return requestCrawl({ source: choice!.source, options: known ? {} : options, cookieStoreId, links });
  }

  const [isZipping, setZipping] = useState(false);
  function zip(id: string) {
    setZipping(true);
    return ask('downloadZip', id).finally(() => setZipping(false));
  }
  useSeen(known);

  return (
    <section class="stack">
      <label class="inline">
        Section
        <select value={choice?.key} onChange={(event) => setChosen(event.currentTarget.value)}>
          {choices?.all.map(({ key, label }) => (
            <option key={key} value={key}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {known ? (
        <Status summary={known} />
      ) : (
        <p class="muted two-lines">
          {preview?.size}
          {preview?.titles.map((title, index) => (
            <>
              {index ? ', ' : ': '}
              <bdi>{title}</bdi>
            </>
          ))}
        </p>
      )}
      {known && <OpenTabs summary={known} />}
      {known?.unsaved && <p class="note warn">Its folder is not up to date. Open it to see why.</p>}
      <Alert error={error} />
      <div class="row">
        {!known && (
          <button type="button" class="grow" disabled={!choice} onClick={() => run(crawl)}>
            Crawl this section
          </button>
        )}
        {known?.state.kind === 'done' ? (
          <button type="button" class="grow" onClick={() => run(crawl)}>
            Update
          </button>
        ) : (
          known && <CrawlButtons summary={known} run={run} />
        )}
        {known?.published && (
          <button type="button" aria-disabled={isZipping} onClick={() => isZipping || run(() => zip(known.id))}>
            {isZipping ? 'Zipping…' : 'Download zip'}
          </button>
        )}
        {known && (
          <button type="button" onClick={() => openLibrary(corpusRoute(known.id))}>
            Open
          </button>
        )}
      </div>
    </section>
  );
}
