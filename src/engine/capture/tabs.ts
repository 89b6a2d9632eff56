import { type Copy, make, overwrite } from '../model/page-copy.ts';
import { isSafeToPress, labelOf, press, settleAfterPress, warnUnopened } from './controls.ts';
import { type Copies, type CopyRevealed, HIDDEN_MARK } from './copy.ts';
import { bookmark, isLate, type LivePage } from './live-page.ts';
import { serialize } from './serialize.ts';
import { isSelected, panelOf, panelsOf, tabsOf } from './tab-groups.ts';

const PANEL_ATTRIBUTES = ['id', 'role', 'hidden', 'aria-hidden', 'aria-labelledby', 'style', HIDDEN_MARK];

interface Group {
  findList(): Element | undefined;
  labels: string[];
  /** The tab that was selected at first. */
  first: number;
  panels: (Copy | undefined)[];
  /** The copies that the finished group replaces; it goes where the first of them is. */
  replaces: Copy[];
}

function describe(page: LivePage, list: Element, copies: Copies): Group {
  const tabs = tabsOf(page, list);
  const first = Math.max(0, tabs.findIndex(isSelected));
  const parts = new Set([panelOf(page, list, tabs[first]!) ?? list, ...panelsOf(page, list), list]);
  const replaces = [...parts].flatMap((part) => copies.get(part) ?? []);
  return { findList: bookmark(list), labels: tabs.map((tab) => labelOf(page, tab)), first, panels: [], replaces };
}

function locate(page: LivePage, group: Group, index: number) {
  const list = group.findList();
  const tabs = list ? tabsOf(page, list) : [];
  const tab = tabs[index];
  if (!list || !tab || labelOf(page, tab) !== group.labels[index]) return undefined;
  const isMarked = tabs.some(isSelected);
  return { tab, isMarked, isSelected: !isMarked || isSelected(tab), panel: () => panelOf(page, list, tab) };
}

async function select(page: LivePage, group: Group, index: number): Promise<void> {
  const found = locate(page, group, index);
  if (found && !(found.isMarked && found.isSelected) && isSafeToPress(page, found.tab)) await press(page, found.tab);
}

/** Selects one tab in each group at once, so that they share the wait, and copies the panels that came up. */
async function collect(page: LivePage, groups: Group[], index: number, copyRevealed: CopyRevealed): Promise<void> {
  for (const group of groups) if (!isLate(page)) await select(page, group, index);
  const showing = () =>
    groups.flatMap((group) => {
      const found = locate(page, group, index);
      const wasPressed = found && (found.isMarked || (!isLate(page) && isSafeToPress(page, found.tab)));
      const panel = wasPressed && found.isSelected && found.panel();
      return panel ? [{ group, panel }] : [];
    });
  await settleAfterPress(page, () => showing().map(({ panel }) => panel));
  const shown = showing();
  const copies = await copyRevealed(shown.map(({ panel }) => panel));
  shown.forEach(({ group }, position) => (group.panels[index] = copies[position]));
}

function standardMarkup({ labels, panels }: Group, name: string): Copy {
  const tabs: Copy[] = [];
  const bodies: Copy[] = [];
  panels.forEach((panel, index) => {
    if (!panel) return;
    const [tabId, panelId] = [`${name}-tab-${index}`, `${name}-panel-${index}`];
    for (const attribute of PANEL_ATTRIBUTES) delete panel.attributes[attribute];
    if (panel.tag === 'div') delete panel.attributes.class;
    tabs.push(make('button', { role: 'tab', id: tabId, 'aria-controls': panelId }, [labels[index]!]));
    bodies.push(make('div', { role: 'tabpanel', id: panelId, 'aria-labelledby': tabId }, [panel]));
  });
  return make('div', {}, [make('div', { role: 'tablist' }, tabs), ...bodies]);
}

/** Goes through the tabs of each list, and puts standard tab markup with every panel into the copy. */
export async function addTabPanels(page: LivePage, lists: Element[], copies: Copies, copyRevealed: CopyRevealed) {
  const groups = lists.map((list) => describe(page, list, copies));
  for (let index = 0; !isLate(page); index++) {
    const batch = groups.filter(({ labels }) => index < labels.length);
    if (!batch.length) break;
    await collect(page, batch, index, copyRevealed);
    // Groups that follow each other's choice cannot all be set at once.
    for (const group of batch.length > 1 ? batch : []) {
      if (!group.panels[index] && !isLate(page)) await collect(page, [group], index, copyRevealed);
    }
  }
  for (const group of groups) {
    // Also in Offprint's own tabs: sites store the choice, and show it in the user's.
    await select(page, group, group.first);
    const distinct = new Set(group.panels.flatMap((panel) => panel?.children.map(serialize).join('') ?? []));
    const isFaithful = distinct.size > 1 && !!group.panels[group.first];
    group.labels.forEach((_, index) => {
      const tab = locate(page, group, index)?.tab;
      const isMissing = !group.panels[index] || (!isFaithful && distinct.size > 1);
      if (tab && isMissing && index !== group.first) warnUnopened(page, tab);
    });
    if (!isFaithful) continue;
    const [place, ...others] = group.replaces;
    for (const other of others) overwrite(other, make('template'));
    overwrite(place!, standardMarkup(group, `offprint-${page.tabGroups++}`));
  }
}
