// Where a PDF's bookmarks and links lead.
import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist';
import { indexAt, markedBetween } from './letters.ts';
import type { Bookmark, PagePosition, Run } from './model.ts';

type Destination = string | unknown[] | null | undefined;
type Outline = Awaited<ReturnType<PDFDocumentProxy['getOutline']>>;

/** Which of a destination's numbers is its top, by its kind. The other kinds show the whole page. */
const TOP_AT: Record<string, number> = { XYZ: 3, FitH: 2, FitBH: 2, FitR: 5 };

/** A link's area is about this much wider than its text on each side, in points. */
const PADDING = 0.5;

export type Locate = (destination: Destination) => Promise<PagePosition | undefined>;

export function locator(document: PDFDocumentProxy): Locate {
  const named = new Map<string, Promise<PagePosition | undefined>>();
  async function locate(destination: Destination): Promise<PagePosition | undefined> {
    const parts = typeof destination === 'string' ? await document.getDestination(destination) : destination;
    if (!parts) return undefined;
    const [target, kind] = parts as [number | { num: number; gen: number }, { name: string }];
    const page = typeof target === 'number' ? target : await document.getPageIndex(target);
    const top = parts[TOP_AT[kind.name] ?? -1];
    if (typeof top !== 'number') return { page, y: 0 };
    return { page, y: (await document.getPage(page + 1)).getViewport({ scale: 1 }).convertToViewportPoint(0, top)[1] };
  }
  return (destination) => {
    // A link that leads nowhere is only text.
    const attempt = () => locate(destination).catch(() => undefined);
    if (typeof destination !== 'string') return attempt();
    return named.get(destination) ?? named.set(destination, attempt()).get(destination)!;
  };
}

export async function bookmarksOf(outline: Outline | null, locate: Locate, level = 1): Promise<Bookmark[]> {
  const bookmarks: Bookmark[][] = [];
  for (const { title, dest, items } of outline ?? []) {
    const below = await bookmarksOf(items, locate, level + 1);
    const place = (await locate(dest)) ?? below[0];
    const text = title.replace(/[\s\p{Cc}]+/gu, ' ').trim();
    bookmarks.push(place && text ? [{ ...place, title: text, level }] : [], below);
  }
  return bookmarks.flat();
}

/** The run in up to three, with the characters that lie between `from` and `to` linked. */
function linkedBetween(run: Run, from: number, to: number, link: string | PagePosition): Run[] {
  const address = typeof link === 'string' ? link.replace(/^mailto:/, '') : '';
  const written = address ? run.text.indexOf(address) : -1;
  if (written >= 0) return markedBetween(run, written, written + address.length, { link });
  return markedBetween(run, indexAt(run, from + PADDING), indexAt(run, to - PADDING), { link });
}

/** The page's runs with its links on them. Only a link to the web or to a place in the file counts. */
export async function withLinks(runs: Run[], page: PDFPageProxy, locate: Locate): Promise<Run[]> {
  const viewport = page.getViewport({ scale: 1 });
  const linked = runs.map((run) => [run]);
  for (const { subtype, url, dest, rect } of await page.getAnnotations()) {
    const link = subtype === 'Link' && (/^(https?|mailto|ftp):/.test(url ?? '') ? (url as string) : await locate(dest));
    if (!link) continue;
    const [x1, y1] = viewport.convertToViewportPoint(rect[0], rect[1]);
    const [x2, y2] = viewport.convertToViewportPoint(rect[2], rect[3]);
    const [left, right, top, bottom] = [Math.min(x1, x2), Math.max(x1, x2), Math.min(y1, y2), Math.max(y1, y2)];
    runs.forEach(({ y, size }, at) => {
      if (y - size / 4 < top || y - size / 4 > bottom) return;
      linked[at] = linked[at]!.flatMap((run) =>
        run.link || run.right < left + 2 || run.x > right - 2 ? run : linkedBetween(run, left, right, link),
      );
    });
  }
  return linked.flat();
}
