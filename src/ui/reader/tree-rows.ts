import type { CorpusPage } from '../../engine/model/page.ts';

type Page = Pick<CorpusPage, 'outputPath' | 'title'>;

export interface TreeNode {
  /** A page's file, or a folder with its final slash. */
  path: string;
  label: string;
  children?: TreeNode[];
}

export interface Row extends TreeNode {
  level: number;
  /** Among its siblings, from 1. */
  position: number;
  siblings: number;
}

/** The folders that hold a path, outermost first. */
export const foldersOf = (path: string): string[] =>
  [...path.slice(0, -1).matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));

const nameOf = (path: string): string => path.split('/').findLast(Boolean)!;

/** Keeps the site's own order: a folder stands where its first page does. */
export function buildTree(pages: Page[]): TreeNode[] {
  const top: TreeNode[] = [];
  const folders = new Map<string, TreeNode[]>();
  for (const { outputPath, title } of pages) {
    let siblings = top;
    for (const path of foldersOf(outputPath)) {
      if (!folders.has(path)) {
        const children: TreeNode[] = [];
        folders.set(path, children);
        siblings.push({ path, label: nameOf(path), children });
      }
      siblings = folders.get(path)!;
    }
    siblings.push({ path: outputPath, label: title || nameOf(outputPath) });
  }
  return top;
}

export function visibleRows(nodes: TreeNode[], isOpen: (folder: string) => boolean, level = 1): Row[] {
  return nodes.flatMap((node, index) => [
    { ...node, level, position: index + 1, siblings: nodes.length },
    ...(node.children && isOpen(node.path) ? visibleRows(node.children, isOpen, level + 1) : []),
  ]);
}

export function filterPages<Item extends Page>(pages: Item[], query: string): Item[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return pages;
  return pages.filter(({ title, outputPath }) => {
    const text = `${title} ${outputPath}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
