import type { PageLink } from '../model/converted-page.ts';
import { buttonClassIn, hasActingMarkup } from '../url/acting-markup.ts';
import { parseWebUrl } from '../url/web-url.ts';
import { labelOf, leadsAway } from './controls.ts';
import { everyElement, type LivePage } from './live-page.ts';
import { findMenus } from './menus/find-menus.ts';

const LONGEST_TEXT = 100;

export const navigationLink = (url: string, text: string): PageLink => ({
  url,
  text: text.slice(0, LONGEST_TEXT),
  kind: 'navigation',
});

/** Many menus draw all their entries as buttons. */
function controlOf(anchor: Element, isInMenu: boolean): PageLink['control'] {
  if (anchor.matches('[rel~=nofollow i]')) return 'nofollow';
  const byClass = buttonClassIn(anchor.getAttribute('class') ?? '');
  const isDrawn = !!byClass || anchor.matches('[role=button], button > *, :has(> button)');
  return byClass === 'sure' || (isDrawn && !isInMenu) ? 'button' : undefined;
}

/** The link as the converter would give it. Undefined for one that leads to no other web page. */
export function linkOf(page: LivePage, anchor: Element, isInMenu = true): PageLink | undefined {
  const url = leadsAway(anchor) && parseWebUrl(anchor.getAttribute('href')!, anchor.baseURI);
  if (!url) return undefined;
  const control = controlOf(anchor, isInMenu);
  const link = { ...navigationLink(url.href, labelOf(page, anchor)), ...(control && { control }) };
  return hasActingMarkup([...anchor.attributes]) ? { ...link, acts: true } : link;
}

/** The links that a page has now. Nothing is pressed. */
export function linksIn(page: LivePage): PageLink[] {
  const inMenus = new Set(findMenus(page).flatMap((menu) => everyElement(page, menu)));
  return everyElement(page, page.window.document.documentElement).flatMap(
    (element) => (element.matches('a[href]') && linkOf(page, element, inMenus.has(element))) || [],
  );
}
