import { opensContent } from '../chrome/controls.ts';
import { hasClassFor } from '../profiles.ts';
import { closest, Holds, isHeading, textOf } from '../tree/element.ts';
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

export const disclosureButton: Construct = (element, out, reader) => {
  const panel =
    element.attr('aria-expanded') === 'false' && reader.page.targets.get(element.attr('aria-controls') ?? '');
  if (panel && !panel.length && !(panel.holds & Holds.image)) {
    reader.withoutPanel.add(element);
    reader.warnings.add(`The section ${JSON.stringify(textOf(element))} has no content in the page's HTML.`);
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
