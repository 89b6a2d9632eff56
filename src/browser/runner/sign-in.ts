import browser from 'webextension-polyfill';
import { clock } from '../clock.ts';
import { runAgain } from './crawls.ts';
import { keepAliveDuring } from './keep-alive.ts';
import { getSummary } from './library.ts';
import { readAsCrawl, readQuietly } from './login-probe.ts';

const LOOK_EVERY_MS = 500;
/** The sign-in may end in another tab, as with a link in an e-mail, or change nothing that can be seen in this one. */
const ASK_EVERY_MS = 5000;
const GIVE_UP_AFTER_MS = 15 * 60_000;

interface Sight {
  /** Changes with each step of a sign-in. */
  step: string;
  /** The user may be in the middle of it. */
  isUnderWay: boolean;
  isClosed?: boolean;
}

/** Runs in the tab. */
function sightOfPage(): Sight {
  const fields = document.querySelectorAll(
    'input[type=password], form[method=post] input:not([type=hidden], [type=search])',
  );
  const isUnderWay = document.readyState !== 'complete' || [...fields].some((field) => field.checkVisibility());
  return { step: [location.href, performance.timeOrigin, document.links.length, isUnderWay].join(), isUnderWay };
}

async function lookAt(tabId: number): Promise<Sight> {
  const tab = await browser.tabs.get(tabId).catch(() => undefined);
  if (!tab) return { step: 'closed', isUnderWay: false, isClosed: true };
  // This fails while the tab is on a host that Offprint may not read, such as that of a single sign-on.
  const frames = await browser.scripting.executeScript({ target: { tabId }, func: sightOfPage }).catch(() => []);
  return (frames[0]?.result as Sight | undefined) ?? { step: `${tab.status}`, isUnderWay: true };
}

async function resumeWhenSignedIn(id: string, tabId: number): Promise<void> {
  let [step, askedAt] = ['', 0];
  // Only the crawl can tell some walls, such as a teaser, from a page. So it gets a try at each new text or step.
  const tried = new Set<string>();
  for (const end = clock.now() + GIVE_UP_AFTER_MS; clock.now() < end; await clock.sleep(LOOK_EVERY_MS)) {
    const [summary, sight] = await Promise.all([getSummary(id), lookAt(tabId)]);
    const { state } = summary;
    if (state.kind === 'crawling' && tried.size) continue;
    if (state.kind !== 'login') return;
    const isNewStep = sight.step !== step;
    if (!isNewStep && clock.now() - askedAt < ASK_EVERY_MS) continue;
    const hasArrived = isNewStep && !sight.isUnderWay;
    const text = await (hasArrived ? readAsCrawl : readQuietly)(state.url, summary);
    [step, askedAt] = [sight.step, clock.now()];
    // A wall may have a counter or a time in it.
    const wording = text?.replace(/\d/g, '');
    const isWorthTrying = wording !== undefined && (hasArrived || !tried.has(wording));
    if (isWorthTrying && (await getSummary(id)).state.kind === 'login') {
      tried.add(wording);
      await runAgain(id);
    }
    if (sight.isClosed) return;
  }
}

/** Opens the page that asked for a login, and resumes the crawl once that page can be read again. */
export async function signInAndResume(id: string): Promise<void> {
  const { state, cookieStoreId } = await getSummary(id);
  if (state.kind !== 'login') return;
  const tab = await browser.tabs.create({ url: state.url, ...(cookieStoreId && { cookieStoreId }) });
  keepAliveDuring(() => resumeWhenSignedIn(id, tab.id!)).catch(console.warn);
}
