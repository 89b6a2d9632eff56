import browser from 'webextension-polyfill';
import { type CorpusSummary, isCrawling } from '../summary.ts';

export const BADGE_COLOURS = { busy: '#1f5f8b', good: '#26734d', attention: '#b3261e' };

function badgeOf(corpora: CorpusSummary[]) {
  const running = corpora.filter(isCrawling);
  if (running.length) {
    const pages = running.reduce((sum, { progress }) => sum + (progress?.pages ?? 0), 0);
    const text = pages < 1000 ? String(pages) : `${Math.floor(pages / 1000)}k`;
    return { text, color: BADGE_COLOURS.busy, title: `Offprint: crawling, ${pages} pages so far` };
  }
  const waiting = corpora.find(({ state }) => state.kind === 'login');
  if (waiting)
    return { text: '!', color: BADGE_COLOURS.attention, title: `Offprint: sign in to resume ${waiting.name}` };
  const failed = corpora.find(({ unseen }) => unseen === 'failure');
  if (failed)
    return { text: '!', color: BADGE_COLOURS.attention, title: `Offprint: ${failed.name} could not be updated` };
  const changed = corpora.filter(({ unseen }) => unseen === 'changes').map(({ name }) => name);
  if (changed.length)
    return { text: 'new', color: BADGE_COLOURS.good, title: `Offprint: changes in ${changed.join(', ')}` };
  return { text: '', color: BADGE_COLOURS.busy, title: 'Offprint' };
}

let shown: ReturnType<typeof badgeOf> | undefined;

/** Each call makes the browser draw its toolbar again, so only changes are sent. */
export function showOnBadge(corpora: CorpusSummary[]): void {
  const { text, color, title } = badgeOf(corpora);
  if (text !== shown?.text) void browser.action.setBadgeText({ text });
  if (color !== shown?.color) void browser.action.setBadgeBackgroundColor({ color });
  if (title !== shown?.title) void browser.action.setTitle({ title });
  shown = { text, color, title };
}
