import { onLibraryChange } from '../messages/library-changes.ts';
import { type CorpusSummary, isCrawling } from '../summary.ts';
import { ask } from './background.ts';

export type LibraryState = { corpora?: CorpusSummary[]; error?: unknown };

const SILENCE_MS = 3000;

/** Reports the library now and after each change. Returns the function that stops it. */
export function watchLibrary(onState: (state: LibraryState) => void) {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let watching = true;

  function receive(corpora: CorpusSummary[]) {
    if (!watching) return;
    onState({ corpora });
    clearTimeout(timer);
    // A crawl falls silent when the browser stops the background. Asking starts it sooner than its alarm would.
    if (corpora.some(isCrawling))
      timer = setTimeout(() => ask('listCorpora').then(receive, () => receive(corpora)), SILENCE_MS);
  }

  const stopListening = onLibraryChange(receive);
  ask('listCorpora').then(receive, (error) => onState({ error }));
  return () => {
    watching = false;
    clearTimeout(timer);
    stopListening();
  };
}
