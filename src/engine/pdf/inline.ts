import type { Inline, Link } from '../markdown/content.ts';
import { doubtAbout } from './doubts.ts';
import { hasStackedSigns, hasVariables } from './formulas.ts';
import { flagTest, hyphenTest } from './hyphens.ts';
import { areApart, groupsOf, isRaised } from './lines.ts';
import type { Line, PagePosition, Run } from './model.ts';

type Style = 'code' | 'strong' | 'emphasis' | 'sup' | 'sub' | 'plain';

interface Span extends Pick<Run, 'text' | 'link' | 'note' | 'isStruck'> {
  style: Style;
  hasSpaceBefore: boolean;
}

const UNSPACED = '[\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\u3001-\\u303f\\u30fc\\uff00-\\uffef]';
/** In these scripts a gap comes from justifying, or from the end of a line. */
const FALSE_SPACE = new RegExp(`(?<=${UNSPACED}) (?=${UNSPACED})`, 'gu');
/** A manual page prints an option's dashes as minus signs. */
const OPTION_DASH = /(?<![\p{L}\p{N})])−+(?=\p{L})|(?<=\p{L}{2})−(?=\p{L}{2})/gu;

const isAddressBreak = (url: string, last: string, first: string): boolean =>
  url.toLowerCase().includes((last.slice(-4) + first.slice(0, 4)).toLowerCase()) && /\W$/.test(last);

function styleOf(run: Run, line: Line): Style {
  const { isMono, isBold, isItalic } = run.font;
  if (isRaised(run, line) && run.text.length < 6 && run !== line.runs[0] && /\d/.test(run.text)) return 'sup';
  // Elsewhere an index is part of a name, such as VDD, which is searched for as one word.
  if (run.size < line.size * 0.9 && run !== line.runs[0] && hasVariables(line)) {
    if (isRaised(run, line)) return 'sup';
    if (run.y > line.y + line.size * 0.1) return 'sub';
  }
  return isMono ? 'code' : isBold ? 'strong' : isItalic ? 'emphasis' : 'plain';
}

const spaceBefore = ([first]: Span[], at: number): string[] => (at && first!.hasSpaceBefore ? [' '] : []);

function styled(spans: Span[]): Inline[] {
  return groupsOf(spans, (a, b) => a.style === b.style && a.isStruck === b.isStruck && !a.note && !b.note).flatMap(
    (group, at): Inline[] => {
      const { style, note, isStruck } = group[0]!;
      if (note) return [{ type: 'footnote-marker', label: note }];
      const text = group
        .map((span, index) => spaceBefore([span], index).join('') + span.text)
        .join('')
        .replace(FALSE_SPACE, '')
        .replace(OPTION_DASH, (signs) => '-'.repeat(signs.length));
      const node: Inline =
        style === 'code'
          ? { type: 'code', text: text.replaceAll('’', "'").replaceAll('−', '-') }
          : style === 'plain' || !/[\p{L}\p{N}]/u.test(text)
            ? text
            : { type: style, children: [text] };
      return [...spaceBefore(group, at), isStruck ? { type: 'strike', children: [node] } : node];
    },
  );
}

/** Joins lines into running text. */
export class InlineWriter {
  /** The links within the document, whose addresses are known once it is split. */
  readonly places = new Map<Link, PagePosition>();
  private readonly isBrokenWord: (last: string, first: string) => boolean;
  private readonly isBrokenFlag: (line: Line, next: Line) => boolean;

  constructor(
    lines: Line[],
    private readonly includeLinks: boolean,
  ) {
    this.isBrokenWord = hyphenTest(lines);
    this.isBrokenFlag = flagTest(lines);
  }

  write(lines: Line[]): Inline[] {
    const spans: Span[] = [];
    for (const [index, line] of lines.entries()) {
      line.runs.forEach((run, at) => {
        const link = this.includeLinks && !run.note ? run.link : undefined;
        const span = {
          text: run.text,
          link,
          note: run.note,
          isStruck: run.isStruck,
          style: styleOf(run, line),
          hasSpaceBefore: false,
        };
        span.hasSpaceBefore = at
          ? areApart(line.runs[at - 1]!, run)
          : index > 0 && this.joinLines(spans.at(-1)!, span, lines[index - 1]!, line);
        spans.push(span);
      });
    }
    const isSameLink = (a: Span, b: Span) => JSON.stringify(a.link) === JSON.stringify(b.link);
    const nodes = groupsOf(spans, isSameLink).flatMap((group, at) => {
      const { link } = group[0]!;
      if (!link) return [...spaceBefore(group, at), ...styled(group)];
      const node: Link = { type: 'link', url: typeof link === 'string' ? link : '', children: styled(group) };
      if (typeof link !== 'string') this.places.set(node, link);
      return [...spaceBefore(group, at), node];
    });
    const stacked = lines.find(hasStackedSigns);
    if (stacked) nodes.push(' ', doubtAbout('inlineFormula', stacked.page));
    return groupsOf(nodes, (a, b) => typeof a === 'string' && typeof b === 'string').map((group) =>
      group.length > 1 ? group.join('') : group[0]!,
    );
  }

  /** Takes off a hyphen that only the line's end put there. Returns whether a space stands between the two. */
  private joinLines(end: Span, start: Span, line: Line, next: Line): boolean {
    const [last, first] = [end.text.split(' ').at(-1)!, start.text.split(' ')[0]!];
    if (typeof end.link === 'string' && end.link === start.link && isAddressBreak(end.link, last, first)) return false;
    if (/(^| )--?$/.test(line.text)) return !this.isBrokenFlag(line, next);
    if (end.style === 'code') return start.style !== 'code' || !/\w[-_]$|\S\/$|^https?:(\S*[.?=&])?$/.test(last);
    if (!/[-\u00ad\u2010]$/.test(last) || last.length === 1) return !/\S[—/]$/.test(last);
    if (start.style !== 'code' && this.isBrokenWord(last, first)) end.text = end.text.slice(0, -1);
    return false;
  }
}
