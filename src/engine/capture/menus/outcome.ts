// Presses one control, and judges it by what it does.
import { requestLogOf } from '../ask-shim.ts';
import type { press } from '../controls.ts';
import { isLate, type LivePage, type PageWindow } from '../live-page.ts';
import { hasFailed } from '../own-requests.ts';
import { pulse } from '../settle.ts';
import type { MenuControl } from './entries.ts';
import {
  hasArrow,
  holdsChoices,
  holdsLinks,
  isChoice,
  isListed,
  kindOf,
  looksLikeGroup,
  saysOpen,
} from './group-signs.ts';
import { type HeldRequests, type Press, requestsOf } from './held-requests.ts';
import type { MenuView } from './menu-view.ts';

const POLL_MS = 10;
const LONGEST_WAIT_MS = 10_000;
/** The longest timer that is waited for, and how long a group may be open and empty, as while `import()` runs. */
const PATIENCE_MS = 1000;
/** How long a group may take to say that it is open. */
const ANSWER_MS = 100;

export interface Outcome {
  /** The controls that came up. */
  revealed: MenuControl[];
  hasNewLinks: boolean;
  /** Its group has links now, new or not. */
  showsLinks: boolean;
  /** The address that it tried to give the page, as the entry of a router does. */
  route?: string;
  /** Why a group may still have more: a request of the press `failed` or is `held`, or nothing answered. */
  trouble?: 'failed' | 'held' | 'ignored';
  /** Its markup says so. */
  isGroup: boolean;
  /** It has an arrow, and asked for something to read. */
  mayReadEntries: boolean;
  /** See `kindOf`. */
  kind: string;
}

/** A press, with how things stood before it. */
interface Watched extends Press {
  controlsBefore: MenuControl[];
  linksBefore: number;
  wasGroup: boolean;
  saidOpen: boolean | undefined;
}

interface Surroundings {
  page: LivePage;
  view: MenuView;
  held: HeldRequests;
}

export const hasOpened = ({ hasNewLinks, revealed, trouble }: Outcome): boolean =>
  hasNewLinks || (revealed.length > 0 && !trouble);

/** Changes when a panel, a dialog or another theme comes up, but not with the ripple of a button. */
const appearanceOf = ({ document }: PageWindow) =>
  [
    document.body?.textContent.length,
    document.querySelectorAll('input, [open]').length,
    ...[document.documentElement, document.body].map((root) => root?.className),
  ].join();

/** Waits for what a press brings. False if its request is still unanswered. */
async function waitFor({ page, view, held }: Surroundings, made: Watched, target: () => Element) {
  const { clock } = page;
  const [start, links, controls] = [clock.now(), made.linksBefore, made.controlsBefore.length];
  for (let busyAt = start, wasRequesting = false; ;) {
    await clock.sleep(POLL_MS);
    view.look();
    const isGroup = made.wasGroup || looksLikeGroup(page, target());
    const hasSent = held.sendReads(made, isGroup);
    const [activities, now] = [pulse(page), clock.now()];
    const isRequesting = hasSent || activities.some(({ requestAgeMs = Infinity }) => requestAgeMs <= now - start);
    if (isLate(page) || now - start > LONGEST_WAIT_MS) return !isRequesting;
    if (isRequesting) busyAt = now;
    const hasTimer = activities.some(({ timerMs = Infinity }) => timerMs <= PATIENCE_MS);
    const isEmptyGroup = isGroup && view.controls.length === controls && !holdsLinks(page, target());
    const patience =
      hasTimer || (isEmptyGroup && !made.saidOpen && saysOpen(page, target()))
        ? PATIENCE_MS
        : isEmptyGroup
          ? ANSWER_MS
          : 0;
    const mayBringMore = view.links.size === links && now - busyAt < patience;
    // A page draws a reply a moment after it has come.
    if (!isRequesting && !wasRequesting && !mayBringMore) return true;
    wasRequesting = isRequesting;
  }
}

/** Where the whole menu was drawn anew, only the keys tell what has come up. */
function revealedBy({ control, controlsBefore }: Watched, view: MenuView): MenuControl[] {
  const labels = new Map(controlsBefore.map(({ targets, label }) => [targets[0], label]));
  const keys = new Set(controlsBefore.map(({ key }) => key));
  const self = view.find(control);
  const isRedrawn = self?.targets[0] !== control.targets[0] || self?.label !== control.label;
  const isNew = ({ key, targets, label }: MenuControl) =>
    isRedrawn ? !keys.has(key) : labels.get(targets[0]) !== label;
  return view.controls.filter((one) => one !== self && isNew(one));
}

export async function pressAndWatch(
  surroundings: Surroundings,
  control: MenuControl,
  target: Element,
  act: typeof press,
): Promise<Outcome> {
  const { page, view } = surroundings;
  const window = target.ownerDocument.defaultView as PageWindow;
  const [kind, logLength] = [kindOf(page, target), requestLogOf(window)?.length ?? 0];
  const before = { controlsBefore: view.controls, linksBefore: view.links.size };
  const [wasGroup, saidOpen, appearance] = [looksLikeGroup(page, target), saysOpen(page, target), appearanceOf(window)];
  const made: Watched = {
    control: view.find(control) ?? control,
    kind,
    window,
    logLength,
    wasGroup,
    saidOpen,
    ...before,
  };
  const place = made.control.targets.indexOf(target);
  const current = () => (target.isConnected ? target : (view.find(control)?.targets[place] ?? target));
  await act(page, target);
  const isAnswered = await waitFor(surroundings, made, current);

  const [pressed, revealed] = [current(), revealedBy(made, view)];
  const requests = requestsOf(made).filter((request) => request.kind !== 'report');
  const route = requests.findLast((request) => request.kind === 'route')?.url;
  const [hasNewLinks, showsLinks] = [view.links.size > made.linksBefore, holdsLinks(page, pressed)];

  function troubleOf(): Outcome['trouble'] {
    if (hasNewLinks || showsLinks) return undefined;
    if (!isAnswered || requests.some(hasFailed)) return 'failed';
    if (route || holdsChoices(page, pressed) || revealed.some(({ targets }) => isChoice(targets[0]!))) return undefined;
    if (requests.some(({ isHeld }) => isHeld)) return 'held';
    const isAsBefore = !revealed.length && saysOpen(page, pressed) === saidOpen && appearanceOf(window) === appearance;
    return wasGroup && !saidOpen && isAsBefore ? 'ignored' : undefined;
  }

  return {
    ...{ revealed, hasNewLinks, showsLinks, kind, trouble: troubleOf() },
    route: hasNewLinks || wasGroup ? undefined : route,
    isGroup: (wasGroup || looksLikeGroup(page, pressed)) && isListed(pressed),
    mayReadEntries: hasArrow(page, pressed) && requests.some((request) => request.kind === 'read'),
  };
}
