import Turndown from 'turndown';
import type { Block, Content } from '../content.ts';
import { addBlocks, SPACE_BREAKER } from './elements.ts';
import { ruleFor } from './rules/index.ts';
import { asBlock } from './rules/lines.ts';
import { TurndownNode } from './turndown-node.ts';

const turndown = new Turndown({
  headingStyle: 'atx',
  hr: '---',
  codeBlockStyle: 'fenced',
  emDelimiter: '*',
  preformattedCode: true,
  // An empty item, note or callout keeps its marker.
  blankReplacement(content, element) {
    const node = element as unknown as TurndownNode;
    return ruleFor(node)?.replacement(content, node) ?? (node.isBlock ? asBlock(content) : content);
  },
});
turndown.addRule('offprint', {
  filter: ruleFor,
  replacement: (content: string, node: TurndownNode) => ruleFor(node)!.replacement(content, node),
} as unknown as Turndown.Rule);

/** turndown's nodes for all of a long page would take more memory than the page's own tree. */
const BLOCKS_AT_ONCE = 500;

function writeBlocks(blocks: Block[], tracers: Map<Content, string>): string {
  // Spaces are settled and text is escaped already. Under such a root, turndown leaves both as they are.
  const root = Object.assign(new TurndownNode('PRE'), { isCode: true });
  addBlocks(root, blocks, tracers);
  return turndown.turndown(root as unknown as HTMLElement);
}

/** As `writeMarkdown`, with the line on which each of the `traced` paragraphs, rows and blocks of code or math begins. */
export function writeTraced(blocks: Block[], traced: Content[]): { markdown: string; lines: Map<Content, number> } {
  const tracers = new Map(traced.map((node, at) => [node, `${SPACE_BREAKER}${at}${SPACE_BREAKER}`]));
  const pieces: string[] = [];
  for (let at = 0; at < blocks.length; at += BLOCKS_AT_ONCE)
    pieces.push(writeBlocks(blocks.slice(at, at + BLOCKS_AT_ONCE), tracers));
  const written = pieces.filter(Boolean).join('\n\n');
  const lines = new Map<Content, number>();
  let [line, lineEnd] = [1, written.indexOf('\n')];
  const markdown = written.replace(/\0(?:(\d+)\0)?/g, (_tracer, index: string | undefined, at: number) => {
    for (; lineEnd >= 0 && lineEnd < at; line++) lineEnd = written.indexOf('\n', lineEnd + 1);
    if (index) lines.set(traced[Number(index)]!, line);
    return '';
  });
  return { markdown: markdown && `${markdown}\n`, lines };
}

/** GitHub-flavoured Markdown with one final newline; empty when there are no blocks. */
export const writeMarkdown = (blocks: Block[]): string => writeTraced(blocks, []).markdown;
