import { textOfContent } from '../../markdown/content.ts';
import { type Attribute, collapse, type Element, Holds, neighbour, squash, textOf } from '../tree/element.ts';
import { hiddenBy } from '../tree/hidden-by.ts';
import { Trait } from '../tree/traits.ts';
import { codeBlock } from './code/block.ts';
import { labelOf, type Piece, toBlocks } from './inline-flow.ts';
import { type Construct, emit } from './reader.ts';

const LABELS = ['data-label', 'data-title', 'data-tab-title', 'data-tab-name', 'label', 'tab', 'title', 'data-name'];

/** Where a script builds the strip, each panel carries its own label. */
function ownLabel(element: Element): string | undefined {
  const isPanel =
    element.role === 'tabpanel' ||
    (element.length && (element.traits & Trait.tabs || /tab/.test(element.tag.includes('-') ? element.tag : '')));
  const label = isPanel && element.firstAttr(...LABELS);
  return label ? collapse(label) : choiceOf(element);
}

/** Of alternatives such as `data-os="linux"` and `data-os="windows"`, only one of which is shown, the one's own value. */
function choiceOf(panel: Element): string | undefined {
  if (!panel.attributes.length || !(panel.holds & Holds.block) || !/^(?:div|section|p)$/.test(panel.tag))
    return undefined;
  const isChoice = ({ name, value }: Attribute) =>
    /^data-(?!offprint|state|test|.*id$)/.test(name) && /^(?!true|false)\p{L}[\p{L}\d .+#-]{1,30}$/u.test(value);
  const choices = panel.attributes.filter(isChoice);
  const others = choices.length ? [neighbour(panel, -1), neighbour(panel, 1)] : [];
  const differs = ({ name, value }: Attribute) =>
    others.some((other) => other && (other.attr(name) ?? value) !== value && (hiddenBy(other) || hiddenBy(panel)));
  return choices.find(differs)?.value;
}

/** Every panel is kept under its label, whether it is showing or not. */
export const tab: Construct = (element, out, reader) => {
  const { labels, labelOf: panels } = reader.tabs;
  const hasPanel = labels.size ? labels.get(element) : undefined;
  if (hasPanel === false) {
    reader.withoutPanel.add(element);
    reader.warnings.add(`The tab ${JSON.stringify(textOf(element))} has no content in the page's HTML.`);
  }
  if (hasPanel !== undefined) return true;
  const label = (panels.size ? panels.get(element) : undefined) ?? ownLabel(element);
  if (label === undefined) return false;

  const pieces: Piece[] = [];
  if (!codeBlock(element, pieces, reader)) reader.readChildren(element, pieces);
  const blocks = toBlocks(pieces);
  const first = blocks[0];
  const saysItself =
    !first ||
    ((first.type === 'heading' || first.type === 'paragraph') &&
      squash(textOfContent(first.children)) === squash(label));
  return emit(out, saysItself ? blocks : [...labelOf([label]), ...blocks]);
};
