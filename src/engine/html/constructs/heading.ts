import { type Heading, type Inline, textOfContent } from '../../markdown/content.ts';
import { firstHeading, Holds } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';
import { EDGE, oneLine, paragraphOf, tidy, unwrap } from './inline-flow.ts';
import { type Construct, emit } from './reader.ts';

const LONGEST_HEADING = 400;
const LONGEST_LABEL = 60;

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

/** A label that a style sets beside a heading, such as a version, comes first. There it would end the entry above. */
export const headingBox: Construct = (element, out, reader) => {
  const title = firstHeading(element);
  const lead = title ? title.offset - element.offset : 0;
  if (!title || !lead || lead > LONGEST_LABEL || lead + title.length < element.length) return false;
  const blocks = reader.blocks(element);
  const [label, last] = blocks;
  if (blocks.length !== 2 || label?.type !== 'paragraph' || last?.type !== 'heading')
    return emit(out, [EDGE, ...blocks, EDGE]);
  // The dot parted the label from a link that was dropped.
  const words = label.children.map((node, at, all) =>
    typeof node === 'string' && at === all.length - 1 ? node.replace(/ ?·$/, '') : node,
  );
  last.from = element.offset;
  return emit(out, [last, ...paragraphOf(tidy(words)), EDGE]);
};
