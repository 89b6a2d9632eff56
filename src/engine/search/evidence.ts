// What the indexes hold on one query. Rarity is counted over all of them, so that their scores compare.
import { lastSegment } from './names.ts';
import type { Query } from './query.ts';
import { type IndexedPage, PER_PAGE, type SearchIndex } from './search-index.ts';

/** What one page has of a query. The lists have an element for each term, or for each pair of words. */
export interface PageEvidence {
  index: SearchIndex;
  page: IndexedPage;
  /** The row of each occurrence, counted within the page. */
  occurrences: (number[] | undefined)[];
  /** How many pages have the term near their link to this one. */
  mentions: number[];
  pairs: (number[] | undefined)[];
  /** How many of the quoted phrases each row has. */
  quoting?: Map<number, number>;
  /** The rows that may declare a name of the query. */
  declaring?: Set<number>;
  /** The query is its title. */
  isTitled?: true;
}

/** In how many pages and passages a term occurs, and how often in all. */
export interface Spread {
  pages: number;
  passages: number;
  times: number;
}

export interface Evidence {
  pages: PageEvidence[];
  spread: Spread[];
  /** In how many passages each pair of words and each quoted phrase occurs. */
  pairSpread: number[];
  quoteSpread: number[];
}

export function gather(indexes: SearchIndex[], terms: string[], query: Query): Evidence {
  const evidence: Evidence = {
    pages: [],
    spread: terms.map(() => ({ pages: 0, passages: 0, times: 0 })),
    pairSpread: query.pairs.map(() => 0),
    quoteSpread: query.quoted.map(() => 0),
  };
  for (const index of indexes) {
    const found = new Map<number, PageEvidence>();
    function pageOf(row: number): PageEvidence {
      const id = Math.floor(row / PER_PAGE);
      if (!found.has(id)) {
        const page = index.pages.get(id)!;
        found.set(id, { index, page, occurrences: [], mentions: [], pairs: [] });
      }
      return found.get(id)!;
    }
    terms.forEach((term, t) => {
      const spread = evidence.spread[t]!;
      let [rows, pageEnd, previous] = [[] as number[], 0, 0];
      for (const row of index.occurrencesOf(term)) {
        if (row >= pageEnd) {
          pageOf(row).occurrences[t] = rows = [];
          pageEnd = row - (row % PER_PAGE) + PER_PAGE;
          spread.pages++;
        }
        spread.times++;
        if (row !== previous) spread.passages++;
        rows.push(row - pageEnd + PER_PAGE);
        previous = row;
      }
    });
    terms.forEach((term, t) => {
      for (const id of index.pagesLinkedWith(term)) {
        const mentions = found.get(id)?.mentions;
        if (mentions) mentions[t] = (mentions[t] ?? 0) + 1;
      }
    });
    query.pairs.forEach((pair, p) => {
      const rows = index.rowsWith(pair);
      evidence.pairSpread[p]! += rows.length;
      for (const row of rows) (pageOf(row).pairs[p] ??= []).push(row % PER_PAGE);
    });
    query.quoted.forEach(({ terms: phrase }, q) => {
      const rows = index.rowsWith(phrase).filter((row) => row % PER_PAGE);
      evidence.quoteSpread[q]! += rows.length;
      for (const row of rows) {
        const quoting = (pageOf(row).quoting ??= new Map<number, number>());
        quoting.set(row % PER_PAGE, (quoting.get(row % PER_PAGE) ?? 0) + 1);
      }
    });
    for (const name of query.names)
      for (const row of index.rowsDeclaring(lastSegment(name)))
        (pageOf(row).declaring ??= new Set()).add(row % PER_PAGE);
    for (const row of index.rowsDeclaring(query.asTitle)) {
      (pageOf(row).declaring ??= new Set()).add(row % PER_PAGE);
      pageOf(row).isTitled = true;
    }
    for (const page of found.values()) evidence.pages.push(page);
  }
  return evidence;
}
