// Presses each control of a page's menus, and goes on into what comes up. It runs after the snapshot and behind the
// shim's seal, so a press can spoil neither the page's text nor anything of the user's.
import type { PageLink } from '../../model/converted-page.ts';
import type { OpenedMenu } from '../../model/rendering.ts';
import { requestLogOf, tellShims } from '../ask-shim.ts';
import { coax, namesAction, press } from '../controls.ts';
import { navigationLink } from '../live-links.ts';
import { isLate, type LivePage } from '../live-page.ts';
import { KEEP_STATE, SEAL } from '../signals.ts';
import type { MenuControl } from './entries.ts';
import { holdsLinks, isListed, kindOf, looksLikeGroup, saysOpen } from './group-signs.ts';
import { HeldRequests } from './held-requests.ts';
import { MenuView } from './menu-view.ts';
import { hasOpened, type Outcome, pressAndWatch } from './outcome.ts';

/** No real menu is this deep, but one that makes up a level for each press has no end. */
const DEEPEST = 12;
/** After a failed request the group may count as open, so each further try takes two presses. */
const FURTHER_PRESSES = 4;
/** A lone button that changes the address is more often "New page" than an entry of the menu. */
const FEWEST_ROUTES = 3;

export interface MenuFindings extends OpenedMenu {
  /** The keys of the controls that were dealt with. */
  keys: string[];
  /** The addresses that the menus lead to. */
  leadsTo: string[];
}

const handleOf = (target: Element) => `${target.localName} ${target.getAttribute('class')}`;

class MenuOpener {
  private readonly view: MenuView;
  private readonly held = new HeldRequests();
  private readonly pressed = new WeakMap<Element, string>();
  private readonly keys = new Set<string>();
  /** By key, the control whose press last brought it up. */
  private readonly openers = new Map<string, MenuControl>();
  private readonly groupKinds = new Set<string>();
  /** The kinds of label or icon that have opened a group. */
  private readonly handles = new Set<string>();
  private readonly routes = new Map<string, PageLink>();
  private readonly closed = new Set<string>();
  /** The controls that gave nothing, and are judged once all the others are known. */
  private readonly doubtful: { control: MenuControl; outcome: Outcome; above: Set<string>; depth: number }[] = [];

  constructor(private readonly page: LivePage) {
    this.view = new MenuView(page);
  }

  async run(wanted: Set<string>): Promise<MenuFindings> {
    const { view, page, routes, closed } = this;
    const linksAtFirst = view.links.size;
    const controls = view.controls.filter(({ key }) => wanted.has(key));
    // Without the shim there is no seal, so nothing may be pressed.
    if (requestLogOf(page.window)) {
      for (const signal of [KEEP_STATE, SEAL]) tellShims(page, signal);
      await this.openEach(controls, new Set(view.controls.map(({ key }) => key)), 0);
      await this.settleDoubts();
    } else {
      for (const { label, targets } of controls) if (this.isEvidentlyClosed(targets[0]!)) closed.add(label);
    }
    const links = [...view.links.values(), ...(routes.size >= FEWEST_ROUTES ? routes.values() : [])];
    return {
      keys: [...new Set([...wanted, ...this.keys])],
      leadsTo: links.map(({ url }) => url),
      links: links.length > linksAtFirst ? links : [],
      closedGroups: [...closed],
    };
  }

  private isEvidentlyClosed(target: Element): boolean {
    return isListed(target) && looksLikeGroup(this.page, target) && !holdsLinks(this.page, target);
  }

  /** `above` has the keys of the outer levels, which a "Back" button brings up again. */
  private async openEach(controls: MenuControl[], above: Set<string>, depth: number): Promise<void> {
    const { page, view, pressed } = this;
    const kinds = controls.map(({ targets }) => kindOf(page, targets[0]!));
    const neighbours = view.controls;
    for (const [at, wanted] of controls.entries()) {
      if (pressed.get(wanted.targets[0]!) === wanted.label) continue;
      this.keys.add(wanted.key);
      if (isLate(page) || depth > DEEPEST) {
        this.closed.add(wanted.label);
        continue;
      }
      const control = await this.reach(wanted, neighbours);
      if (!control) {
        if (this.groupKinds.has(kinds[at]!)) this.closed.add(wanted.label);
        continue;
      }
      for (const { targets } of [wanted, control]) pressed.set(targets[0]!, control.label);
      const outcome = await this.open(control);
      if (outcome?.trouble) this.doubtful.push({ control, outcome, above, depth });
      else if (outcome) await this.descend(outcome, above, depth);
    }
  }

  private async descend({ revealed }: Outcome, above: Set<string>, depth: number): Promise<void> {
    const inner = revealed.filter(({ key }) => !above.has(key));
    if (inner.length) await this.openEach(inner, new Set([...above, ...inner.map(({ key }) => key)]), depth + 1);
  }

  /** Finds a control, and first opens its group again if another press has closed that. */
  private async reach(control: MenuControl, neighbours: MenuControl[], tried = new Set<string>()) {
    const { view } = this;
    if (view.find(control)) return view.find(control);
    tried.add(control.key);
    // A group that was open from the start is the nearest control before it that is still there.
    const opener =
      this.openers.get(control.key) ??
      neighbours.slice(0, Math.max(0, neighbours.indexOf(control))).findLast(view.find, view);
    const found: MenuControl | undefined =
      opener && !tried.has(opener.key) ? await this.reach(opener, neighbours, tried) : undefined;
    // A "Back" button may have to be pressed once for each level.
    for (const states = new Set<string>(); found && !view.find(control) && !states.has(view.state);) {
      states.add(view.state);
      for (const place of this.placesToPress(found)) {
        const target = view.find(found)?.targets[place];
        if (target && !view.find(control)) await this.pressOnce(found, target);
      }
    }
    return view.find(control);
  }

  /** The order of a control's targets: first those that are like what has opened another group. */
  private placesToPress({ targets }: MenuControl): number[] {
    const rank = (place: number) => (this.handles.has(handleOf(targets[place]!)) ? 0 : 1);
    return [...targets.keys()].sort((a, b) => rank(a) - rank(b));
  }

  /** Presses the control's targets until one of them opens it. Undefined where there was nothing to press. */
  private async open(control: MenuControl): Promise<Outcome | undefined> {
    const { page, view } = this;
    const outcomes: Outcome[] = [];
    for (const place of this.placesToPress(control)) {
      // A press on the label may have drawn the icon anew.
      const target = view.find(control)?.targets[place];
      if (!target) continue;
      if (!outcomes.length && saysOpen(page, target) && holdsLinks(page, target)) return undefined;
      // A browser without this cannot be kept from following a button to another page.
      if (!page.window.navigation && (!looksLikeGroup(page, target) || namesAction(control.label))) continue;
      const outcome = await this.pressOnce(control, target);
      if (hasOpened(outcome)) return outcome;
      outcomes.push(outcome);
    }
    const target = view.find(control)?.targets[0];
    if (target && outcomes.length && outcomes.every(({ trouble }) => trouble === 'ignored'))
      return this.pressOnce(control, target, coax);
    return outcomes.find(({ trouble }) => trouble && trouble !== 'ignored') ?? outcomes.find(({ trouble }) => !trouble);
  }

  private async settleDoubts(): Promise<void> {
    // The list grows as groups open at a further try.
    for (const { control, outcome: first, above, depth } of this.doubtful) {
      const hasPeer = this.held.withPeer.has(control.key);
      const isLikeGroup = first.mayReadEntries && this.groupKinds.has(first.kind) && !namesAction(control.label);
      if (!first.isGroup && !hasPeer && !isLikeGroup) continue;
      const outcome = first.trouble === 'failed' || hasPeer ? await this.tryAgain(control) : undefined;
      if (outcome) await this.descend(outcome, above, depth);
      else this.closed.add(control.label);
    }
  }

  private async pressOnce(control: MenuControl, target: Element, act = press): Promise<Outcome> {
    const { page, view, held } = this;
    const handle = handleOf(target);
    const outcome = await pressAndWatch({ page, view, held }, control, target, act);
    for (const { key } of outcome.revealed) this.openers.set(key, control);
    if (outcome.hasNewLinks) {
      this.groupKinds.add(outcome.kind);
      this.handles.add(handle);
    }
    if (outcome.route) this.routes.set(outcome.route, navigationLink(outcome.route, control.label));
    return outcome;
  }

  /** Undefined if the control still does not open. */
  private async tryAgain(control: MenuControl): Promise<Outcome | undefined> {
    for (let presses = 0; presses < FURTHER_PRESSES && !isLate(this.page); presses++) {
      const found = await this.reach(control, []);
      for (const target of found?.targets ?? []) {
        const outcome = await this.pressOnce(found!, target);
        if (hasOpened(outcome) || outcome.showsLinks) return outcome;
      }
    }
    return undefined;
  }
}

/** Opens the controls with these keys, and all that lies behind them. The page is of no further use afterwards. */
export const openControls = (page: LivePage, keys: string[]): Promise<MenuFindings> =>
  new MenuOpener(page).run(new Set(keys));
