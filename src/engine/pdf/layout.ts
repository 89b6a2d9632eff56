import { commonest } from './lines.ts';
import type { Line } from './model.ts';

interface Edges {
  left: number;
  right: number;
}

const quantile = (values: number[], share: number) =>
  values.sort((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? 0;

const edgesOf = (lines: Line[]): Edges => ({
  left: quantile(
    lines.map(({ x }) => x),
    0.03,
  ),
  right: quantile(
    lines.map(({ right }) => right),
    0.95,
  ),
});

export const bodySizeOf = (lines: Line[]): number => {
  const prose = lines.filter(({ font }) => !font.isMono);
  const sizeOf = ({ size }: Line) => size;
  return commonest(prose.length > lines.length / 10 ? prose : lines, sizeOf, ({ text }) => text.length) ?? 10;
};

/** A document's usual measures, against which its lines are judged. */
export class Layout {
  readonly bodySize: number;
  /** The distance between two lines of a paragraph, in sizes of their font. */
  private readonly leading: number;
  /** Of the left-hand and the right-hand pages. */
  private readonly edges: Edges[];
  private readonly columns: (Edges[] | undefined)[];

  constructor(pages: Line[][]) {
    const lines = pages.flat();
    this.bodySize = bodySizeOf(lines);
    const steps = lines.flatMap((line, at) => {
      const step = (line.y - (lines[at - 1]?.y ?? 0)) / line.size;
      const isInText = line.size === this.bodySize && lines[at - 1]?.size === line.size && step > 0.8 && step < 2.6;
      return isInText ? { step: Math.round(step * 20) / 20, weight: lines[at - 1]!.text.length ** 2 } : [];
    });
    this.leading =
      commonest(
        steps,
        ({ step }) => step,
        ({ weight }) => weight,
      ) ?? 1.2;
    this.edges = [0, 1].map((side) =>
      edgesOf(pages.length < 8 ? lines : lines.filter(({ page }) => page % 2 === side)),
    );
    this.columns = pages.map((own, page) => {
      const { left, right } = this.edges[page % 2]!;
      const middle = (left + right) / 2;
      const halves = [own.filter((line) => line.right < middle + 2), own.filter(({ x }) => x > middle - 2)];
      const isLong = (line: Line) => line.right - line.x > (right - left) * 0.35;
      return halves.every((half) => half.filter(isLong).length >= 5) ? halves.map(edgesOf) : undefined;
    });
  }

  /** How far the line begins from the edge of its column. */
  indentOf(line: Line): number {
    return line.x - this.columnOf(line).left;
  }

  isFlushRight(line: Line): boolean {
    return line.right > this.columnOf(line).right - line.size;
  }

  /** Whether `next` stands right under `line`, with no space between paragraphs. */
  isRightUnder(line: Line, next: Line): boolean {
    const step = next.y - line.y;
    return line.page === next.page && step > 0 && step < Math.max(line.size, next.size) * this.leading * 1.13;
  }

  /** Whether a page or a column ends between them. */
  isTurnBetween(line: Line, next: Line): boolean {
    return line.page !== next.page || next.y < line.y - line.size;
  }

  /** Whether `line` ends because the first word of `next` had no room in it. */
  wrapsInto(line: Line, next: Line): boolean {
    const { left, right } = this.columnOf(line);
    const word = /^[!-~]*/.exec(next.text)![0].length + 1;
    // An indented paragraph is often set in on both sides.
    const slack = Math.max((right - left) * 0.06, Math.min(line.x - left, (right - left) * 0.1));
    return line.right + (word * (next.right - next.x)) / next.text.length > right - slack;
  }

  private columnOf({ page, x, right }: Line): Edges {
    const [first, second] = this.columns[page] ?? [];
    if (second && x > second.left - 5) return second;
    return second && right < second.left ? first! : this.edges[page % 2]!;
  }
}
