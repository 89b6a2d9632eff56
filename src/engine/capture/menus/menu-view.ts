import type { PageLink } from '../../model/converted-page.ts';
import { linkOf } from '../live-links.ts';
import type { LivePage } from '../live-page.ts';
import { type MenuControl, readEntries } from './entries.ts';
import { findMenus, LANDMARK } from './find-menus.ts';

/** A page's menus as they change, with every link that they have shown. */
export class MenuView {
  readonly links = new Map<string, PageLink>();
  controls: MenuControl[] = [];
  private menus: Element[] = [];
  /** How many boxes there are that may be a menu. While that stays the same, no menu has come up. */
  private landmarks = -1;
  private looks = 0;
  /** At which look each control's element was first and last there. */
  private readonly firstSeen = new WeakMap<Element, number>();
  private readonly lastSeen = new WeakMap<Element, number>();
  private readonly readAnchors = new WeakMap<Element, string | null>();
  /** The links outside the menus that the page had before any press. */
  private readonly contentAnchors: WeakSet<Element>;

  private readonly boxesAtFirst: Element[];

  constructor(private readonly page: LivePage) {
    this.boxesAtFirst = [...page.window.document.querySelectorAll('body > *')];
    this.contentAnchors = new WeakSet(page.window.document.links);
    this.look();
  }

  look(): void {
    const { page } = this;
    const { document } = page.window;
    const { length } = document.querySelectorAll(`${LANDMARK}, body > *`);
    const drawers = [...document.querySelectorAll('body > *')].filter((box) => !this.boxesAtFirst.includes(box));
    if (length !== this.landmarks || this.menus.some((menu) => !menu.isConnected))
      this.menus = findMenus(page, drawers);
    this.landmarks = length;
    const { anchors, controls } = readEntries(page, this.menus);
    this.controls = controls;
    this.looks++;
    for (const [target] of controls.map(({ targets }) => targets as [Element])) {
      if (!this.firstSeen.has(target)) this.firstSeen.set(target, this.looks);
      this.lastSeen.set(target, this.looks);
    }
    // A group may open as a panel at the end of the document.
    for (const anchor of [...anchors, ...[...document.links].filter((one) => !this.contentAnchors.has(one))]) {
      if (this.readAnchors.get(anchor) === anchor.getAttribute('href')) continue;
      this.readAnchors.set(anchor, anchor.getAttribute('href'));
      const link = linkOf(page, anchor);
      if (link && !this.links.get(link.url)?.acts) this.links.set(link.url, link);
    }
  }

  /** Equal whenever the menus show the same controls. */
  get state(): string {
    return this.controls.map(({ key }) => key).join('\n');
  }

  /** The control as it is now. A page may have drawn it anew, or used its element for another. */
  find(control: MenuControl): MenuControl | undefined {
    const { key, label, targets } = control;
    const { controls, firstSeen, lastSeen } = this;
    const replaces = (one: MenuControl) => firstSeen.get(one.targets[0]!) === lastSeen.get(targets[0]!)! + 1;
    return (
      controls.find((one) => one.targets[0] === targets[0] && one.label === label) ??
      controls.find((one) => one.key === key) ??
      controls.find((one) => one.targets[0] === targets[0]) ??
      // A flat tree slides a group's rows in within a box, and then draws them again without it.
      controls.find((one) => !!label && one.label === label && replaces(one))
    );
  }
}
