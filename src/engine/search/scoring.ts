// BM25 for pages and for passages. Each score is a share of what a perfect match would get.
import type { Evidence, PageEvidence, Spread } from './evidence.ts';
import { asksFor } from './page-kind.ts';
import type { Query } from './query.ts';
import type { SearchIndex } from './search-index.ts';

/** BM25's `k`, how slowly repeats stop counting, and `b`, how much a long text is held against them. */
interface Saturation {
  k: number;
  b: number;
}

const IN_PASSAGE: Saturation = { k: 1.2, b: 0.75 };
const IN_PAGE: Saturation = { k: 3, b: 0.7 };
const NEAR_LINKS: Saturation = { k: 1, b: 0.4 };
const USUAL = { passageTerms: 120, linkingPages: 10 };
/** Beside the passage, the page and the links to it, which each count 1. */
const WEIGHT = { title: 0.3, pairs: 0.5, run: 0.5 };
/** A run of this many rare pairs of words is surely no accident. */
const FULL_RUN = 2.5;
/** How much more a page counts that all the others link to. */
const MOST_LINKED = 0.7;
/** For release notes, indexes and source listings. */
const SIDE_PAGE = 0.4;

const rarity = (holding: number, all: number): number => Math.log(1 + Math.max(all, holding) / (holding + 0.5));

/** A passage repeats a word that it is about. A rare word that is never repeated, such as "moment", is only chatter. */
const topicality = ({ times, passages }: Spread): number => Math.min(3, (times + 1) / (passages + 1)) ** 0.75;

/** From 0 to 1: each further occurrence adds less, and one in a long text less than one in a short text. */
const saturation = (times: number, relativeSize: number, { k, b }: Saturation): number =>
  times / (times + k * (1 - b + b * relativeSize));

function shares(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

export interface RowScore {
  score: number;
  /** The share of the query, by the rarity of its words, that the passage or its page's title has. */
  coverage: number;
}

export class Scorer {
  private readonly inPages: number[];
  private readonly inPassages: number[];
  private readonly pairRarities: number[];
  private readonly usualPage: number;

  /** `weights` says how much each term counts, apart from its rarity. */
  constructor(
    indexes: SearchIndex[],
    private readonly query: Query,
    weights: number[],
    { spread, pairSpread }: Evidence,
  ) {
    let [pages, size] = [0, 0];
    for (const index of indexes) {
      pages += index.pages.size;
      for (const page of index.pages.values()) size += page.size;
    }
    const passages = Math.max(pages, size / USUAL.passageTerms);
    this.usualPage = Math.max(1, size / pages);
    this.inPassages = shares(spread.map((of, t) => weights[t]! * topicality(of) * rarity(of.passages, passages)));
    this.inPages = shares(spread.map((of, t) => weights[t]! * topicality(of) * rarity(of.pages, pages)));
    this.pairRarities = pairSpread.map((holding) => rarity(holding, passages) / rarity(0, passages));
  }

  /** What the manual itself makes of a page, whatever the query's words: how many pages link to it, and its kind. */
  standing({ index, page: { linkedBy, sideKind } }: PageEvidence): number {
    return (1 + (MOST_LINKED * Math.log(1 + linkedBy)) / Math.log(2 + index.pages.size)) * this.welcome(sideKind);
  }

  welcome(sideKind: PageEvidence['page']['sideKind']): number {
    return sideKind && !asksFor(this.query.text, sideKind) ? SIDE_PAGE : 1;
  }

  /** The whole page's text, its title, and the words around the links to it. */
  page({ page, occurrences, mentions }: PageEvidence): number {
    return this.inPages.reduce((sum, share, t) => {
      const text = saturation(occurrences[t]?.length ?? 0, page.size / this.usualPage, IN_PAGE);
      const said = saturation(mentions[t] ?? 0, page.linkedBy / USUAL.linkingPages, NEAR_LINKS);
      return sum + share * (text + said + (occurrences[t]?.[0] === 0 ? WEIGHT.title : 0));
    }, 0);
  }

  /** For each row with some of the query's pairs of words: more for a long run of them, as in a pasted message. */
  phrases({ pairs }: PageEvidence): Map<number, number> {
    const rows = new Map<number, { all: number; last: number; run: number; best: number }>();
    pairs.forEach((holding, p) => {
      for (const row of holding!) {
        const found = rows.get(row) ?? rows.set(row, { all: 0, last: NaN, run: 0, best: 0 }).get(row)!;
        found.all += this.pairRarities[p]! / this.pairRarities.length;
        // A run counts from its second pair, and whatever else the query has: a message's values are the user's own.
        found.run = found.last === p - 1 ? found.run + this.pairRarities[p]! : 0;
        found.best = Math.max(found.best, found.run);
        found.last = p;
      }
    });
    const scoreOf = (all: number, run: number) => WEIGHT.pairs * all + WEIGHT.run * Math.min(run, FULL_RUN) ** 2;
    return new Map([...rows].map(([row, { all, best }]) => [row, scoreOf(all, best)]));
  }

  /** The page's passages that have any of the terms. `sizes` are their numbers of terms. */
  passages(found: PageEvidence, sizes: number[]): Map<number, RowScore> {
    const rows = new Map<number, RowScore>();
    const isInTitle = (t: number) => found.occurrences[t]?.[0] === 0;
    const titled = this.inPassages.reduce((sum, share, t) => sum + (isInTitle(t) ? share : 0), 0);
    const rowAt = (row: number) => rows.get(row) ?? rows.set(row, { score: 0, coverage: titled }).get(row)!;
    if (titled && sizes.length > 1) rowAt(1);
    found.occurrences.forEach((all, t) => {
      for (let first = 0, next = 1; first < all!.length; first = next++) {
        const row = all![first]!;
        while (all![next] === row) next++;
        if (!row) continue;
        const scored = rowAt(row);
        scored.score += this.inPassages[t]! * saturation(next - first, sizes[row]! / USUAL.passageTerms, IN_PASSAGE);
        if (!isInTitle(t)) scored.coverage += this.inPassages[t]!;
      }
    });
    for (const [row, score] of this.phrases(found)) if (row) rowAt(row).score += score;
    for (const row of [...(found.declaring ?? []), ...(found.quoting?.keys() ?? [])]) rowAt(row);
    return rows;
  }
}
