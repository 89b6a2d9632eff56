import type { ConvertedPage } from '../model/converted-page.ts';

/** A theme puts the same empty box on every page. After so many renderings in vain, it is no reason for another. */
const FRUITLESS_TRIALS = 3;

const countOf = ({ signals }: ConvertedPage, kind: string) =>
  signals.placeholders?.filter((one) => one.kind === kind).length ?? 0;

/** Learns which kinds of placeholder a site's scripts fill with text. */
export class PlaceholderTrials {
  private readonly fruitless = new Map<string, number>();
  private readonly fruitful = new Set<string>();

  /** With `onlyEvident`, a box that is merely empty or short is not worth starting a browser. */
  constructor(private readonly onlyEvident: boolean) {}

  isWorthRendering({ signals: { placeholders = [] } }: ConvertedPage): boolean {
    return placeholders.some(
      ({ kind, isEvident }) =>
        (isEvident || !this.onlyEvident) &&
        (this.fruitful.has(kind) || (this.fruitless.get(kind) ?? 0) < FRUITLESS_TRIALS),
    );
  }

  /** Notes the result of a rendering, and says whether it filled any placeholder. */
  wasFilled(fetched: ConvertedPage, rendered: ConvertedPage): boolean {
    const kinds = [...new Set(fetched.signals.placeholders?.map(({ kind }) => kind))];
    const hasGrown = rendered.tokens > fetched.tokens;
    // A short text may have replaced a short one, which leaves the box as much a placeholder as before.
    const gone = kinds.filter((kind) => countOf(rendered, kind) < countOf(fetched, kind));
    const filled = gone.length && rendered.markdown !== fetched.markdown ? gone : hasGrown ? kinds : [];
    for (const kind of kinds) {
      if (filled.includes(kind)) this.fruitful.add(kind);
      else this.fruitless.set(kind, (this.fruitless.get(kind) ?? 0) + 1);
    }
    return filled.length > 0;
  }
}
