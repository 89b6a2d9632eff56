import { useEffect } from 'preact/hooks';
import { ask } from '../../browser/client/background.ts';
import type { CorpusSummary } from '../../browser/summary.ts';

/** Long enough for the badge to be noticed. */
const IN_VIEW_MS = 4000;

/** Takes a corpus off the badge once the user has had it before their eyes. Changes wait until it is opened. */
export function useSeen(summary: CorpusSummary | undefined, { isOpened = false } = {}): void {
  const { id, unseen } = summary ?? {};
  useEffect(() => {
    if (!id || !unseen || (unseen === 'changes' && !isOpened)) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    function look() {
      clearTimeout(timer);
      const wait = unseen === 'changes' ? 0 : IN_VIEW_MS;
      if (!document.hidden) timer = setTimeout(() => ask('markSeen', id!).catch(console.warn), wait);
    }
    look();
    document.addEventListener('visibilitychange', look);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', look);
    };
  }, [id, unseen]);
}
