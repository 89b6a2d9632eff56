import type { PDFPageProxy } from 'pdfjs-dist';
import type { Tag } from './model.ts';

interface Node {
  role?: string;
  id?: string;
  children?: Node[];
}

/** The headings and list items that a tagged page declares, by the id of their marked content. */
export async function tagsOf(page: PDFPageProxy): Promise<Map<string, Tag>> {
  const tags = new Map<string, Tag>();
  function visit({ role = '', id, children = [] }: Node, outer?: Tag): void {
    const level = Number(/^H([1-6])$/.exec(role)?.[1]);
    const tag: Tag | undefined = level ? { role: 'heading', level } : role === 'LI' ? { role: 'item' } : outer;
    if (id && tag) tags.set(id, tag);
    for (const child of children) visit(child, tag);
  }
  visit((await page.getStructTree().catch(() => undefined)) ?? {});
  return tags;
}
