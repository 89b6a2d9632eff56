import { tellShims } from './ask-shim.ts';
import { everyElement, isLate, type LivePage, shownText, styleOf } from './live-page.ts';
import { pulse, settle } from './settle.ts';
import { SCROLLED } from './signals.ts';

const MOST_ROUNDS = 30;
const MOST_STEPS = 30;
const STEP_MS = 16;
const SMALLEST_PANE_PX = 200;

function scrollingPanes(page: LivePage, elements: Element[]): Element[] {
  return elements.filter(
    (element) =>
      element.clientHeight >= SMALLEST_PANE_PX &&
      element.scrollHeight > element.clientHeight &&
      (element === element.ownerDocument.scrollingElement || /auto|scroll/.test(styleOf(element)?.overflowY ?? '')),
  );
}

async function scrollToEnd(page: LivePage, panes: Element[]): Promise<void> {
  for (let moving = panes; moving.length && !isLate(page);) {
    moving = moving.filter((pane) => {
      const from = pane.scrollTop;
      pane.scrollTo({ top: from + Math.max(pane.clientHeight, pane.scrollHeight / MOST_STEPS), behavior: 'instant' });
      // A hidden tab sends no scroll events of its own.
      const target = pane === pane.ownerDocument.scrollingElement ? pane.ownerDocument : pane;
      target.dispatchEvent(new page.window.Event('scroll', { bubbles: target !== pane }));
      return pane.scrollTop > from;
    });
    await page.clock.sleep(STEP_MS);
    pulse(page);
  }
}

/** Scrolls through the page, and again for as long as that brings more. */
export async function loadLazyContent(page: LivePage): Promise<void> {
  const root = page.window.document.documentElement;
  const firstLines = everyElement(page, root)
    .filter((element) => !element.firstElementChild && /^(p|li|td|div|h\d)$/.test(element.localName))
    .map((element) => shownText(page, element))
    .filter((line) => line.length > 20)
    .slice(0, 100);
  let text = shownText(page, root);
  let isGrowing = true;
  for (let round = 0; isGrowing && round < MOST_ROUNDS && !isLate(page); round++) {
    const elements = everyElement(page, root);
    for (const element of elements) if (element.matches('iframe[loading=lazy]')) element.removeAttribute('loading');
    tellShims(page, SCROLLED);
    await scrollToEnd(page, scrollingPanes(page, elements));
    await settle(page, { quietMs: 40, timerMs: 500, isMissing: () => false, missingMs: 0 });
    const before = text;
    text = shownText(page, root);
    isGrowing = text.length > before.length + 20;
  }
  if (isGrowing) page.warnings.add('The page kept growing as it was scrolled, so its end may be missing.');
  if (firstLines.filter((line) => !text.includes(line)).length > 5) {
    page.warnings.add('The page holds only the part that is in view, so some of it is missing.');
  }
}
