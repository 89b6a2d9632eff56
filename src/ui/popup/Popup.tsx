import { useEffect, useState } from 'preact/hooks';
import { type ActiveTab, openLibrary } from '../../browser/client/tabs.ts';
import { Alert } from '../controls/Alert.tsx';
import { Brand } from '../controls/Brand.tsx';
import { useAsync } from '../hooks/use-async.ts';
import { SavePage } from './SavePage.tsx';

/** `opening` is asked for before anything is drawn, so that the tab works meanwhile. */
export function Popup({ opening }: { opening: Promise<ActiveTab> }) {
  const { value: tab, error } = useAsync(() => opening, []);
  const page = useAsync(async () => tab?.readPage(tab.options), [tab]);
  // The rest waits until the preview is painted, so that the preview has the processor and the tab to itself.
  const [isShown, setShown] = useState(false);
  useEffect(() => setShown(!!(page.value ?? page.error)), [page]);
  const { value: crawling } = useAsync(async () => (isShown ? import('./CrawlSection.tsx') : undefined), [isShown]);
  return (
    <>
      <header class="row apart">
        <Brand />
        <button type="button" class="quiet" onClick={() => openLibrary()}>
          Library
        </button>
      </header>
      <main>
        <Alert error={error} />
        {tab && <SavePage tab={tab} reading={page} isShown={isShown} />}
        {tab?.url && crawling && <crawling.CrawlSection tab={tab} url={tab.url} />}
      </main>
    </>
  );
}
