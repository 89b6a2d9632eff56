// Runs outside the page. Most pages of a site have the same menu, which is opened on the first of them only.
import type { Loaded } from '../../load/loader.ts';
import type { OpenedMenu } from '../../model/rendering.ts';
import { looseKey, pageKey } from '../../url/identity.ts';
import type { MenuFindings } from './open-menus.ts';

/** A menu may have a thousand groups, so it has a time of its own, apart from its page's. */
export const MENU_TIMEOUT_MS = 180_000;

interface KnownMenu extends OpenedMenu {
  keys: Set<string>;
  /** The pages that it leads to. */
  pages: Set<string>;
  /** The folder of the page on which it was opened. */
  folder: string;
}

const identityOf = (url: string) => looseKey(pageKey(url));

const folderOf = (url: string) =>
  identityOf(url)
    .replace(/\/$/, '')
    .replace(/[^/]*$/, '');

export class KnownMenus {
  private readonly menus: KnownMenu[] = [];

  /**
   * Adds what a page's menus hold to its reply. `keys` names their controls, and `open` presses those that are new.
   * Two sections may give their own groups the same labels, so a menu counts only for the pages in it or beside it.
   */
  async addTo(loaded: Loaded, keys: string[], open: (keys: string[]) => Promise<MenuFindings>): Promise<Loaded> {
    const [page, folder] = [identityOf(loaded.url), folderOf(loaded.url)];
    const same = this.menus.filter(
      (menu) => (menu.pages.has(page) || menu.folder === folder) && keys.some((key) => menu.keys.has(key)),
    );
    const unknown = keys.filter((key) => !same.some((menu) => menu.keys.has(key)));
    if (unknown.length) {
      const found = await open(unknown);
      const isFruitless = !found.links.length && !found.closedGroups.length;
      // Such as the entries of each page's own table of contents, which need no record each.
      if (isFruitless && same[0]) for (const key of found.keys) same[0].keys.add(key);
      else {
        const pages = new Set([page, ...found.leadsTo.map(identityOf)]);
        same.push({ ...found, keys: new Set(found.keys), pages, folder });
        this.menus.push(same.at(-1)!);
      }
    }
    const closedGroups = [...new Set(same.flatMap((menu) => menu.closedGroups))];
    const links = same.flatMap((menu) => menu.links);
    return links.length || closedGroups.length ? { ...loaded, menu: { links, closedGroups } } : loaded;
  }
}
