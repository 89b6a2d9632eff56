// A select box or a row of radio buttons that picks one of several panels is a strip of tabs in all but looks.
import type { PageIndex } from '../page-index.ts';
import { WRAPPERS } from '../sizes.ts';
import { closest, type Element, find, findAll, Holds, squash, textOf } from '../tree/element.ts';
import { hiddenBy } from '../tree/hidden-by.ts';
import { isSameKind } from '../tree/make.ts';

interface Choice {
  /** What a panel would be marked with. */
  keys: string[];
  label: string;
}

/** A list of countries or of time zones picks no panels. */
export const MOST_CHOICES = 30;

export function choicesOf(control: Element, page: PageIndex): Choice[] {
  const choice = (one: Element, label = '') => ({ keys: [one.attr('value') ?? '', label].map(squash), label });
  if (control.tag === 'select')
    return findAll(control, ({ tag }) => tag === 'option').map((option) => choice(option, textOf(option)));
  const isOfGroup = (other: Element) => other.attr('type') === 'radio' && other.attr('name') === control.attr('name');
  const group = isOfGroup(control) ? page.controls.filter(isOfGroup) : [];
  if (group[0] !== control) return [];
  return group.map((radio) => {
    const isItsLabel = (label: Element) => label.tag === 'label' && !!radio.id && label.attr('for') === radio.id;
    const label = closest(radio, ({ tag }) => tag === 'label', 1) ?? find(radio.parent!, isItsLabel);
    return choice(radio, label && textOf(label));
  });
}

/** `data-os="linux"`, `id="steps-linux"` and `class="os linux"` all mark a panel for the choice `linux`. */
function isMarkedFor(panel: Element, { keys }: Choice): boolean {
  const names = panel.attributes.flatMap(({ name, value }) =>
    /^(?:id|class|data-(?!offprint).*)$/.test(name) ? value.split(/\s+/) : [],
  );
  return names.some((name) =>
    [name, name.replace(/^[^-_]*[-_]/, '')].some((part) => keys.includes(squash(part) || ' ')),
  );
}

/** The label of each panel that a picker shows. Panels that no value marks answer to the choices in order. */
export function pickedPanels(page: PageIndex): Map<Element, string> {
  const labels = new Map<Element, string>();
  for (const control of page.controls) {
    const choices = choicesOf(control, page).filter(({ label }) => label);
    if (choices.length < 2 || choices.length > MOST_CHOICES) continue;
    const isPanel = (panel: Element) => panel.holds & Holds.block && panel.length && panel.offset >= control.offset;
    const isChosen = (panel: Element) => isPanel(panel) && choices.some((choice) => isMarkedFor(panel, choice));
    closest(
      control.parent,
      (box) => {
        const marked = findAll(
          box,
          (inner) => inner.attributes.length && !(inner.holds & Holds.control) && isChosen(inner),
        );
        if (marked.length > 1 && marked.some(hiddenBy))
          return marked.map((panel) => labels.set(panel, choices.find((choice) => isMarkedFor(panel, choice))!.label));
        const next = box.elements.filter((panel) => isPanel(panel) && !(panel.holds & Holds.control));
        const alike = next.slice(0, choices.length).filter((panel) => isSameKind(next[0]!, panel));
        if (alike.length !== choices.length || !alike.some(hiddenBy)) return false;
        return alike.map((panel, at) => labels.set(panel, choices[at]!.label));
      },
      WRAPPERS,
    );
  }
  return labels;
}
