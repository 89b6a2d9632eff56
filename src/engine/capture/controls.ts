// The only place that clicks. The page runs with the user's login, so a control in doubt is left alone.
import { closest, type LivePage, shownText } from './live-page.ts';
import { isPlaceholder, settle } from './settle.ts';

const ACTION =
  /^\W*(try it( out| now)?|execute|run|send|submit|save|delete|remove|destroy|revoke|reset|regenerate|deactivate|unsubscribe|publish|approve|authori[sz]e|buy|pay|löschen|entfernen|ausführen|supprimer|exécuter|eliminar|borrar|ejecutar|excluir|удалить|выполнить)(?!\p{L})|\b(log|sign)[ -]?(out|off)\b|abmelden|déconne|cerrar sesión|выйти|ログアウト|削除|退出|删除|로그아웃|삭제/iu;
/** These name an action without being one: an HTTP method with its path, and a question. */
const TOPIC = /^(get|put|post|patch|delete)[\s\u200b]*\/|[?？]$/i;
const ACTS = '[data-method], [data-turbo-method], [data-confirm], [hx-post], [hx-put], [hx-patch], [hx-delete]';

export const labelOf = (page: LivePage, control: Element) =>
  shownText(page, control) || control.getAttribute('aria-label') || control.getAttribute('title') || '';

/** Whether the control is, or sits in, a link to another page or route. */
export function leadsAway(control: Element): boolean {
  const link = closest(control, 'a[href]') ?? (control.matches('[role=tab]') && control.querySelector('a[href]'));
  return !!link && !/^(#(?![!/]).*|#!|javascript:\s*(void\W*0\W*|;)?)$/.test(link.getAttribute('href')!);
}

/** What a tab or a disclosure names in `aria-controls`. */
export function targetOf(control: Element): Element | null {
  const id = control.getAttribute('aria-controls') ?? '';
  return (control.getRootNode() as Document).getElementById?.(id) ?? control.ownerDocument.getElementById(id);
}

export const isDisabled = (control: Element) => control.matches(':disabled, [aria-disabled=true]');

export const marksAction = (element: Element) => element.matches(ACTS);

export const namesAction = (label: string) => !TOPIC.test(label) && ACTION.test(label);

export function isSafeToPress(page: LivePage, control: Element): boolean {
  const { form, type } = control as HTMLButtonElement;
  if ((form && type !== 'button') || leadsAway(control) || closest(control, ACTS)) return false;
  if (control.localName === 'summary') return true;
  const labels = [labelOf(page, control), control.getAttribute('aria-label') ?? ''];
  const isMethodTab = labels[0] === 'DELETE' && control.matches('[role=tab]');
  return isMethodTab || !labels.some(namesAction);
}

export function warnUnopened(page: LivePage, control: Element): void {
  page.warnings.add(`"${labelOf(page, control).slice(0, 60)}" was not opened, so what it shows is missing.`);
}

/** Clicks as a mouse does, since some widgets act on the press and others on the release. */
export async function press(page: LivePage, control: Element): Promise<void> {
  const { MouseEvent, PointerEvent } = page.window;
  const init = { bubbles: true, cancelable: true, composed: true };
  const target = control.matches('[role=tab]') ? (control.querySelector('a, button') ?? control) : control;
  const view = control.ownerDocument.defaultView;
  // Last in line, so that the page's handlers run as usual but the link is not followed.
  const stayHere = (event: Event) => closest(target, 'a[href]') && event.preventDefault();
  view?.addEventListener('click', stayHere);
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
    const isPointer = type.startsWith('pointer');
    target.dispatchEvent(
      isPointer ? new PointerEvent(type, { ...init, pointerType: 'mouse' }) : new MouseEvent(type, init),
    );
  }
  view?.removeEventListener('click', stayHere);
  // Frameworks apply a click's changes in a microtask, and the next click must see them.
  await Promise.resolve();
}

/** For a group that ignores a click: some open under the pointer, at a double click, or by the keyboard alone. */
export async function coax(page: LivePage, control: Element): Promise<void> {
  const { KeyboardEvent, MouseEvent, PointerEvent } = page.window;
  const init = { bubbles: true, cancelable: true, composed: true };
  control.dispatchEvent(new PointerEvent('pointerover', { ...init, pointerType: 'mouse' }));
  for (const type of ['mouseover', 'mouseenter', 'dblclick']) control.dispatchEvent(new MouseEvent(type, init));
  control.dispatchEvent(new KeyboardEvent('keydown', { ...init, key: 'ArrowRight' }));
  await Promise.resolve();
}

/** Waits for what some clicks brought. `regions` gives the places that should then hold content. */
export async function settleAfterPress(page: LivePage, regions: () => (Element | undefined)[] = () => []) {
  const isMissing = () => regions().some((region) => region && isPlaceholder(page, region));
  // Without the shim, as in a person's own tab, a request shows only as a region that is still empty.
  await settle(page, { quietMs: 30, timerMs: 300, isMissing, missingMs: page.attended ? 2000 : 500 });
}
