import Slugger from 'github-slugger';
import { type Block, type Heading, type Inline, textOfContent, visitContent } from '../../markdown/content.ts';

const DEEPEST_HEADING = 6;

function headingsIn(blocks: Block[]): Heading[] {
  const headings: Heading[] = [];
  visitContent(blocks, (node) => node.type === 'heading' && headings.push(node), 'blocks');
  return headings;
}

/** Gives the document one first-level heading, which is `name` if it has no title, and leaves no level out. */
export function withTitle(blocks: Block[], name: string): Block[] {
  const [first, ...others] = headingsIn(blocks);
  const hasTitle =
    first &&
    blocks.includes(first) &&
    (!first.level || (first === blocks[0] && others.every(({ level }) => level > first.level)));
  const titled: Block[] = hasTitle ? blocks : [{ type: 'heading', level: 0, children: [name] }, ...blocks];
  const open: number[] = [];
  for (const heading of headingsIn(titled)) {
    while (open.length > 1 && open.at(-1)! >= heading.level) open.pop();
    heading.level = Math.min(DEEPEST_HEADING, open.push(heading.level));
  }
  return titled;
}

/** Points each link to a bookmark at the heading that the bookmark lies under. Without one, only its text stays. */
export function settleLinks(blocks: Block[], bookmarks: Map<string, Heading | undefined>): void {
  const slugger = new Slugger();
  const slugs = new Map<Heading | undefined, string>(
    headingsIn(blocks).map((one) => [one, slugger.slug(textOfContent(one.children))]),
  );
  const settled = (node: Inline): Inline[] => {
    if (typeof node === 'string' || node.type !== 'link' || node.url[0] !== '#') return [node];
    const slug = slugs.get(bookmarks.get(node.url.slice(1)));
    return slug ? [{ ...node, url: `#${slug}` }] : node.children;
  };
  // A merged cell repeats its content, so a list of nodes is replaced and never changed.
  visitContent(blocks, (node) => {
    if (node.type === 'paragraph' || node.type === 'heading' || node.type === 'cell' || node.type === 'strong')
      node.children = node.children.flatMap(settled);
  });
}
