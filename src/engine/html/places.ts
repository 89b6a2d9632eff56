import { type Block, type Content, type Located, visitContent } from '../markdown/content.ts';
import { closest, type Element } from './tree/element.ts';

/** What begins a line of its own in the Markdown. */
const LINES = new Set(['paragraph', 'heading', 'row', 'code-block', 'math-block']);

function linesByStart(blocks: Block[]): [from: number, node: Content][] {
  const lines: [number, Content][] = [];
  let from: number | undefined;
  // Links to a note have become its marker.
  visitContent(
    blocks.filter(({ type }) => type !== 'footnote'),
    (node) => {
      // A list, a table or a callout begins where its first line does.
      from ??= (node as Located).from;
      if (!LINES.has(node.type)) return;
      if (from !== undefined) lines.push([from, node]);
      from = undefined;
    },
    'blocks',
  );
  // Of lines with one start, such as a label and its code, the first is kept.
  return lines.sort(([a], [b]) => a - b).filter(([from], at) => from !== lines[at - 1]?.[0]);
}

/** Makes a function that finds the paragraph, row or block in which an element's text begins. */
export function placeFinder(blocks: Block[], roots: Element[]): (target: Element) => Content | undefined {
  const lines = linesByStart(blocks);
  const isInContent = ({ offset }: Element) => roots.some((root) => offset >= root.offset && offset < root.end);
  return (target) => {
    if (!isInContent(target)) return undefined;
    // Highlighters name every line of code.
    if (/\d$/.test(target.id) && closest(target.parent, ({ isCode }) => isCode, 6)) return undefined;
    let [low, high] = [0, lines.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (lines[middle]![0] <= target.offset) low = middle + 1;
      else high = middle;
    }
    // An element may begin with chrome, and its first line only after that.
    const [before, after] = [lines[low - 1], lines[low]];
    const holdsNext = after && before?.[0] !== target.offset && after[0] < target.end;
    return (holdsNext ? after : before)?.[1];
  };
}
