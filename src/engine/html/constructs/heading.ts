import { type Heading, type Inline, textOfContent } from '../../markdown/content.ts';
import { Holds } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';
import { oneLine, paragraphOf, tidy, unwrap } from './inline-flow.ts';
import { type Construct, emit } from './reader.ts';

const LONGEST_HEADING = 400;

/** A heading that links to itself is only a heading, and a picture in it that has no description is an ornament. */
function withoutOrnaments(nodes: Inline[], level: number): Inline[] {
  return tidy(
    nodes.flatMap((node) => {
      if (typeof node === 'string') return [node];
      if (node.type === 'image') return node.alt ? [node] : [];
      return node.type === 'link' && (node.place || (nodes.length === 1 && level === 1)) ? node.children : [node];
    }),
  );
}

export const heading: Construct = (element, out, reader) => {
  const level = element.holds & Holds.heading && element.headingLevel;
  if (!level) return false;
  const blocks = reader.blocks(element);
  // A heading that was never closed swallows what follows it.
  const isRunaway = element.length > LONGEST_HEADING && blocks.length > 1 && !(element.traits & Trait.signature);
  const rest = blocks.splice(
    isRunaway || blocks.some(({ type }, at) => at && (type === 'code-block' || type === 'list' || type === 'table'))
      ? 1
      : blocks.length,
  );
  const children = withoutOrnaments(unwrap(oneLine(blocks), 'strong'), level);
  if (!textOfContent(children).trim()) return emit(out, [...paragraphOf(children), ...rest]);
  const node: Heading = { type: 'heading', level, children };
  reader.headings.set(node, element);
  return emit(out, [node, ...rest]);
};
