import type { Copy } from '../model/page-copy.ts';
import { copier, type Copies } from './copy.ts';
import { addShutSections, closedDisclosures, openAll, openDisclosures, putBack } from './disclosures.ts';
import { bookmark, type LivePage } from './live-page.ts';
import { lazyTabLists } from './tab-groups.ts';
import { addTabPanels } from './tabs.ts';
import { undisturbed } from './undisturbed.ts';

/** A schema that refers to itself can be opened for ever. */
const DEEPEST = 12;
/** Below this depth, so many controls at once show such a schema branching. */
const RUNAWAY = { depth: 4, controls: 300 };

interface Pass {
  copies: Copies;
  trees: Copy[];
}

function copyAll(page: LivePage, roots: Element[]): Pass {
  const copies: Copies = new Map();
  return { copies, trees: roots.map(copier(page, copies)) };
}

async function reveal(page: LivePage, roots: Element[], depth: number, pass = copyAll(page, roots)): Promise<Copy[]> {
  const finders = roots.map(bookmark);
  const touched = openDisclosures(page, pass.copies);
  const stillClosed = () => {
    const tried = new Set(touched.map(({ find }) => find()));
    return closedDisclosures(page, pass.copies).filter((control) => !tried.has(control));
  };
  try {
    for (let closed = stillClosed(); closed.length; closed = stillClosed()) {
      if (depth >= DEEPEST || (depth >= RUNAWAY.depth && closed.length > RUNAWAY.controls)) {
        page.warnings.add('The most deeply nested sections were not opened.');
        break;
      }
      depth++;
      touched.push(...(await openAll(page, closed)));
      pass = copyAll(
        page,
        finders.map((find, index) => find() ?? roots[index]!),
      );
    }
    const copyRevealed = (inner: Element[]) => reveal(page, inner, depth + 1);
    if (depth <= DEEPEST + 1) {
      await addTabPanels(page, lazyTabLists(page, pass.copies), pass.copies, copyRevealed);
      await addShutSections(page, touched, pass.copies, copyRevealed);
    }
    return pass.trees;
  } finally {
    if (page.attended) await putBack(page, touched);
  }
}

/** Copies the document with all that its tabs and disclosures hold. A page with nothing to click is read once. */
export async function copyDocument(page: LivePage): Promise<Copy> {
  const roots = [page.window.document.documentElement];
  const pass = copyAll(page, roots);
  const isComplete = !closedDisclosures(page, pass.copies).length && !lazyTabLists(page, pass.copies).length;
  return (isComplete ? pass.trees : await undisturbed(page, () => reveal(page, roots, 0, pass)))[0]!;
}
