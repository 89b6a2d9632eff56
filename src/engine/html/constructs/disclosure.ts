import { textOfContent } from '../../markdown/content.ts';
import { opensContent } from '../chrome/controls.ts';
import type { PageIndex } from '../page-index.ts';
import { hasClassFor } from '../profiles.ts';
import { closest, type Element, Holds, isHeading, neighbour, textOf } from '../tree/element.ts';
import { hiddenBy } from '../tree/hidden-by.ts';
import { labelOf, oneLine, paragraphOf } from './inline-flow.ts';
import { type Construct, emit } from './reader.ts';

const ONLY_A_HANDLE =
  /^(?:(?:click (?:here )?to )?(?:expand|collapse|show|hide)(?: (?:all|more|less|description|details))?\W*)?$/i;

/** What a closed `details` holds is read like the rest. Its summary becomes a label above it. */
export const summary: Construct = (element, out, reader) => {
  if (element.holds & Holds.heading || element.codeBlocks) return false;
  if (element.length < 30 && ONLY_A_HANDLE.test(textOf(element))) return true;
  const line = oneLine(reader.blocks(element));
  return emit(out, element.length > 200 ? paragraphOf(line) : labelOf(line));
};

/** What a closed button opens: the element that it names, or else the hidden one after it or after its heading. */
function panelOf(button: Element, page: PageIndex): Element | undefined {
  const next = neighbour(closest(button, isHeading, 2) ?? button, 1);
  return (
    page.targets.get(button.attr('aria-controls') ?? '') ?? (next && hiddenBy(next) === 'markup' ? next : undefined)
  );
}

export const disclosureButton: Construct = (element, out, reader) => {
  const panel = element.attr('aria-expanded') === 'false' && panelOf(element, reader.page);
  if (panel && !panel.length && !(panel.holds & Holds.image)) {
    reader.withoutPanel.add(element);
    const name = textOfContent(oneLine(reader.blocks(element)));
    reader.warnings.add(`The section ${JSON.stringify(name)} has no content in the page's HTML.`);
  }
  return (
    !closest(element, isHeading, 2) &&
    !element.parent!.hasOwnText &&
    opensContent(element, reader.page) &&
    summary(element, out, reader)
  );
};

export const disclosureLabel: Construct = (element, out) => {
  if (!hasClassFor('disclosureLabel', element)) return false;
  const text = textOf(element);
  return emit(out, ONLY_A_HANDLE.test(text) ? [] : labelOf([text]));
};
