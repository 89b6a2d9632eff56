import { useState } from 'preact/hooks';
import { checkRequest } from '../../browser/client/crawls.ts';
import type { CrawlOptions } from '../../browser/crawl-request.ts';
import { type Preferences, rememberSite } from '../../browser/preferences.ts';
import { DEFAULT_SOURCE } from '../../engine/sources/index.ts';
import { Alert } from '../controls/Alert.tsx';
import { useAction } from '../hooks/use-action.ts';
import { OptionFields } from '../options/OptionFields.tsx';

function Site({ origin, stored }: { origin: string; stored: CrawlOptions }) {
  const [edits, setEdits] = useState<CrawlOptions>();
  const { run, error } = useAction();
  const options = { ...stored, ...edits };

  async function save() {
    checkRequest({ source: { type: DEFAULT_SOURCE, url: origin }, options });
    await rememberSite(origin, options);
    setEdits(undefined);
  }

  return (
    <details>
      <summary>{origin}</summary>
      <div class="stack">
        <OptionFields options={options} onChange={(change) => setEdits({ ...edits, ...change })} />
        <Alert error={error} />
        <div class="row">
          <button type="button" class={edits ? 'primary' : ''} onClick={() => run(save)}>
            Save
          </button>
          <button type="button" class="quiet" onClick={() => run(() => rememberSite(origin))}>
            Forget this site
          </button>
        </div>
      </div>
    </details>
  );
}

export const SiteSettings = ({ sites }: Pick<Preferences, 'sites'>) => (
  <section class="card stack">
    <h2>Options for each site</h2>
    <p class="muted">
      New crawls of these sites start with their options, and the selector also applies when you save a page. To add
      one, tick “Remember these options for this site” when you start a crawl.
    </p>
    {Object.entries(sites).map(([origin, options]) => (
      <Site key={origin} origin={origin} stored={options} />
    ))}
  </section>
);
