import type { PageIndex } from '../page-index.ts';
import { closest, contains, type Element, findAll, Holds, neighbour, textOf } from '../tree/element.ts';
import { hiddenBy } from '../tree/hidden-by.ts';
import { isSameKind } from '../tree/make.ts';
import { Trait, wordsOf } from '../tree/traits.ts';
import { pickedPanels } from './pickers.ts';

const LONGEST_LABEL = 80;
const MOST_LABELS = 100;
const CONTAINER_REACH = 4;

const isSelected = (label: Element) =>
  label.attr('aria-selected') === 'true' ||
  label.attr('data-state') === 'active' ||
  label.attr('aria-pressed') === 'true' ||
  /\b(?:active|selected|current)\b/.test(wordsOf(label.className));

const isShort = (label: Element) => label.length < LONGEST_LABEL && !(label.holds & Holds.block);

function labelsIn(strip: Element, page: PageIndex): Element[] {
  const byRole =
    strip.length < 3000 || strip.role === 'tablist'
      ? findAll(strip, ({ role }) => role === 'tab' || role === 'tabpanel')
      : [];
  if (byRole.length) return byRole.filter(({ role }) => role === 'tab');
  const children = strip.elements.filter((child) => child.length);
  const ownLabels = children.filter(({ tag }) => tag === 'label' || tag.endsWith('-tab'));
  if (ownLabels.length && ownLabels.every((label) => label.tag === 'label' || isShort(label))) return ownLabels;
  const leadsAway =
    strip.links > strip.localLinks &&
    findAll(strip, ({ tag }) => tag === 'a').some(
      (link) => page.links.has(link) && page.links.get(link)!.local === undefined,
    );
  const isLabel = (child: Element) =>
    child.length < LONGEST_LABEL &&
    !child.codeBlocks &&
    !(child.holds & Holds.heading) &&
    child.tag !== 'p' &&
    !child.elements.some(({ tag }) => tag === 'p');
  return !leadsAway && children.length > 1 && children.every(isLabel) ? children : [];
}

function namedPanel(label: Element, page: PageIndex): Element | undefined {
  const control = label.tag === 'li' ? (label.elements[0] ?? label) : label;
  const id = control.firstAttr('aria-controls', 'data-bs-target', 'data-target', 'href', 'data-tab');
  const panel = id ? page.targets.get(id.replace(/^#/, '')) : undefined;
  return panel && !contains(panel, label) && panel.holds & Holds.block && !/^h\d$/.test(panel.tag) ? panel : undefined;
}

/** The first children that begin after an offset, found by halving: one parent may hold thousands of groups. */
function childrenPast(parent: Element, offset: number): Element[] {
  const { children } = parent;
  let [low, high] = [0, children.length];
  while (high - low > 2) {
    const middle = (low + high) >> 1;
    const probe = typeof children[middle] === 'string' ? children[middle + 1] : children[middle];
    if (typeof probe === 'object' && probe.offset <= offset) low = middle;
    else high = middle;
  }
  return children.slice(low, low + 4 * MOST_LABELS).filter((child) => typeof child !== 'string');
}

/** The panels that follow a strip: those with the role, or else as many like elements as there are labels. */
function panelsAfter(strip: Element, labels: Element[]): Element[] {
  const start = labels[0]!.offset;
  const isLabel = (element: Element) => labels.includes(element);
  for (
    let container: Element | undefined = strip, step = 0;
    container && step < CONTAINER_REACH;
    container = container.parent, step++
  ) {
    const following = childrenPast(container, start).filter(
      (child) =>
        child.offset > start &&
        child.tag !== 'input' &&
        !isLabel(child) &&
        !contains(child, labels[0]!) &&
        (child.length || child.holds & Holds.image || child.role === 'tabpanel'),
    );
    const byRole = following
      .slice(0, labels.length)
      .flatMap((child) => (child.role === 'tabpanel' ? [child] : findAll(child, ({ role }) => role === 'tabpanel')));
    if (byRole.length) return byRole.slice(0, labels.length);
    let panels = following.filter((child) => child.holds & Holds.block || child.tag.includes('-'));
    if (!panels.length) continue;
    while (panels.length === 1 && labels.length > 1 && panels[0]!.tag !== 'pre')
      panels = panels[0]!.elements.filter((child) => child.holds & Holds.block);
    // Text may go on after the last panel.
    const kindOf = (panel: Element | undefined) => panel?.className.split(' ')[0] || panel?.tag;
    if (panels.findIndex((panel) => kindOf(panel) !== kindOf(panels[0])) === labels.length)
      panels = panels.slice(0, labels.length);
    const alike = panels.every(({ tag }) => tag === panels[0]!.tag && tag !== 'p');
    if (panels.length === labels.length && alike) return panels;
    // An editor shows the one file whose tab is selected.
    const editor = following.find(({ length }) => length);
    const isEditor = editor?.codeBlocks === 1 && labels.some(isSelected) && !(editor.holds & Holds.heading);
    return isEditor && following.filter(({ codeBlocks }) => codeBlocks).length < labels.length ? [editor] : [];
  }
  return [];
}

/** The row of labels above boxes of one kind, of which this one is hidden. */
function rowAbove(box: Element): Element | undefined {
  const isPanel = (other: Element) => isSameKind(box, other);
  if (![neighbour(box, -1), neighbour(box, 1)].some((other) => other && isPanel(other) && !hiddenBy(other))) return;
  let row = neighbour(box, -1, isPanel) ?? neighbour(box.parent!, -1);
  while (row?.elements.length === 1) row = row.elements[0];
  return row && !row.hasOwnText && !(row.holds & Holds.control) ? row : undefined;
}

/**
 * Rows that nothing calls tabs: of buttons, radio labels or links to hidden places, or above hidden boxes. They are tabs
 * only if panels answer to them.
 */
function unnamedStrips(page: PageIndex): Set<Element> {
  const strips = new Set(page.hiddenBoxes.flatMap((box) => rowAbove(box) ?? []));
  for (const control of page.controls) {
    const row = control.parent!;
    if (row.children.length > 40 || strips.has(row)) continue;
    const isRow =
      control.tag === 'button' &&
      control.length > 0 &&
      control.length < row.length &&
      row.elements.every(({ tag }) => tag === 'button');
    if (isRow || (control.attr('type') === 'radio' && !closest(row, ({ tag }) => tag === 'form', 3))) strips.add(row);
  }
  for (const [link, { local }] of page.links) {
    const panel = local ? page.targets.get(local) : undefined;
    const row = panel && panel.holds & Holds.block && hiddenBy(panel) && closest(link, ({ links }) => links > 1, 2);
    if (row) strips.add(row);
  }
  return strips;
}

/** Which label belongs to which tab panel, for the whole page. */
export class Tabs {
  readonly labelOf: Map<Element, string>;
  /** The labels where they stand in their strips, each with whether its panel was found. */
  readonly labels = new Map<Element, boolean>();

  constructor(page: PageIndex) {
    this.labelOf = pickedPanels(page);
    this.#pairByReference(page);
    for (const strip of page.tabStrips) {
      const labels = labelsIn(strip, page).filter((label) => !this.labels.has(label));
      if (
        labels.length &&
        labels.length < MOST_LABELS &&
        !closest(strip, (outer) => this.labelOf.size && this.labels.has(outer), 3)
      )
        this.#pair(strip, labels, page);
    }
    for (const strip of unnamedStrips(page)) {
      const labels = labelsIn(strip, page);
      if (labels.length < 2 || labels.some((label) => this.labels.has(label))) continue;
      const named = labels.flatMap((label) => namedPanel(label, page) ?? []);
      const panels = named.length === labels.length ? named : panelsAfter(strip, labels);
      const isSwitched = labels[0]!.tag === 'label' || panels.filter(hiddenBy).length === labels.length - 1;
      if (isSwitched && panels.length === labels.length && !panels.some((panel) => this.labelOf.has(panel)))
        this.#pair(strip, labels, page);
      else this.#pairSelected(strip, labels);
    }
  }

  /** Panels may name their labels, where labels that stand in a row have no roles yet. */
  #pairByReference(page: PageIndex): void {
    const pairs = page.labelled.flatMap((panel) => {
      const label = page.targets.get(panel.attr('aria-labelledby')!);
      const isTab = label && !label.role && label.length < LONGEST_LABEL && !(label.holds & Holds.heading);
      return isTab && label.length && label.end <= panel.offset && panel.holds & Holds.block ? [{ label, panel }] : [];
    });
    const rowOf = (label: Element) => closest(label, ({ length }) => length > label.length);
    pairs.forEach(({ label, panel }, at) => {
      const isBeside = (other?: Element) =>
        other && (other.end === label.offset || label.end === other.offset) && rowOf(other) === rowOf(label);
      if (!isBeside(pairs[at - 1]?.label) && !isBeside(pairs[at + 1]?.label)) return;
      this.labels.set(label, panel.length > 0);
      this.labelOf.set(panel, textOf(label));
    });
  }

  /** Where only the chosen tab's panel is in the page, the strip and that panel have a box to themselves. */
  #pairSelected(strip: Element, labels: Element[]): void {
    const [selected, other] = labels.filter(isSelected);
    const bar = closest(strip, ({ parent }) => parent?.length !== strip.length)!;
    const panel = neighbour(bar, 1, ({ length }) => !length);
    const isWhole = panel && bar.length + panel.length === bar.parent!.length;
    if (!selected || other || !isWhole || panel.holds & (Holds.title | Holds.main) || this.labelOf.has(panel)) return;
    for (const label of labels) this.labels.set(label, label === selected);
    this.labelOf.set(panel, textOf(selected));
  }

  #pair(strip: Element, labels: Element[], page: PageIndex): void {
    let panels = labels.map((label) => namedPanel(label, page));
    // Labels that all control one panel only filter it.
    if (labels.length > 1 && panels[0] && new Set(panels).size === 1 && labels.some((label) => label.attr('onclick'))) {
      return labels.forEach((label) => this.labels.set(label, true));
    }
    // Ids may be missing, or repeat from one group to the next.
    if (panels.some((panel) => !panel || this.labelOf.has(panel)) || new Set(panels).size < panels.length) {
      const near = panelsAfter(strip, labels);
      const selected = labels.find(isSelected) ?? labels[0];
      if (near.length === labels.length) panels = near;
      else if (!panels.some(Boolean) || new Set(panels).size === 1)
        panels = labels.map((label) => (label === selected && near.length === 1 ? near[0] : undefined));
    }
    if (!panels.some(Boolean)) return;
    labels.forEach((label, at) => {
      const panel = panels[at];
      this.labels.set(label, !!panel && (panel.length > 0 || !!(panel.holds & Holds.image)));
      if (panel)
        this.labelOf.set(
          panel,
          textOf(label, ({ traits }) => !!(traits & Trait.unseen)) || (label.attr('aria-label') ?? ''),
        );
    });
  }
}
