/** A stretch of Markdown that is not code or math: where links and headings can be. */
export interface TextBlock {
  kind: 'paragraph' | 'heading' | 'cell' | 'html';
  start: number;
  end: number;
  /** Where the block's first line begins. */
  lineStart: number;
  level?: number;
}

/** A quote, or a list item or footnote with the columns by which its content is indented. */
type Container = '>' | number;

const FENCE = /^(?:(`{3,})[^`]*|(~{3,}).*|(\$\$)\s*)$/s;
const ATX = /^(#{1,6})(?:[ \t]+|$)/;
const RULE = /^([-*_])(?:[ \t]*\1){2,}[ \t]*$/;
const UNDERLINE = /^(?:=+|-+)[ \t]*$/;
const TABLE_DELIMITER = /^(?=.*\|)\|?[ \t]*:?-+:?[ \t]*(?:\|[ \t]*:?-+:?[ \t]*)*\|?$/;
const ITEM = /^(?:[-+*]|(\d{1,9})[.)])(?=[ \t]|$)/;
const FOOTNOTE = /^\[\^[^\]\s]{1,100}\]:/;
const RAW_HTML = /^<(?:(pre|script|style|textarea)(?=[\s>]|$)|!--)/i;
const BLOCK_HTML =
  /^<\/?(?:article|aside|blockquote|center|d[dlt]|details|div|fig(?:ure|caption)|h[1-6r]|li|[ou]l|p|section|summary|t(?:able|body|head|[dhr]))(?=[\s>]|\/>|$)/i;
const DEEPEST_CONTAINER = 600;

/** One line, consumed from the left in columns, as CommonMark counts tabs. */
class Line {
  at = 0;
  column = 0;
  /** The column up to which container markers and their indentation reach. */
  margin = 0;
  readonly text: string;

  constructor(text: string) {
    this.text = text;
    this.skip(0);
  }

  get indent(): number {
    return this.column - this.margin;
  }
  get blank(): boolean {
    return this.at === this.text.length;
  }
  get rest(): string {
    return this.text.slice(this.at);
  }

  /** Passes a marker and the white space after it. */
  skip(marker: number): void {
    this.at += marker;
    this.margin = this.column += marker;
    for (let char; (char = this.text[this.at]) === ' ' || char === '\t'; this.at++)
      this.column += char === ' ' ? 1 : 4 - (this.column % 4);
  }

  takeQuote(): boolean {
    if (this.indent > 3 || this.text[this.at] !== '>') return false;
    this.skip(1);
    if (this.indent) this.margin++;
    return true;
  }

  continues(container: Container): boolean {
    if (container === '>') return this.takeQuote();
    if (!this.blank && this.indent < container) return false;
    this.margin += container;
    return true;
  }

  opens(inParagraph: boolean): Container | undefined {
    if (this.takeQuote()) return '>';
    const footnote = this.text[this.at] === '[' && this.indent < 4 && FOOTNOTE.exec(this.rest);
    if (footnote) {
      this.skip(footnote[0].length);
      this.margin = this.column;
      return 4;
    }
    const item = this.indent < 4 && ITEM.exec(this.rest);
    if (!item || RULE.test(this.rest)) return undefined;
    if (inParagraph && (Number(item[1] ?? 1) !== 1 || !this.rest.slice(item[0].length).trim())) return undefined;
    const outer = this.margin;
    this.skip(item[0].length);
    this.margin += this.blank || this.indent > 4 ? 1 : this.indent;
    return this.margin - outer;
  }
}

function closerOf(rest: string): ((line: Line) => boolean) | undefined {
  const fence = FENCE.exec(rest);
  if (!fence) return undefined;
  if (fence[3]) return (line) => line.blank || line.rest.trimEnd().endsWith('$$');
  const marker = (fence[1] ?? fence[2])!;
  return (line) => line.indent < 4 && line.text.startsWith(marker, line.at) && /^(?:`+|~+)\s*$/.test(line.rest);
}

function addCells(blocks: TextBlock[], markdown: string, start: number, end: number): void {
  for (let at = start, from = start; at <= end; at++) {
    if (at < end && (markdown[at] !== '|' || markdown[at - 1] === '\\')) continue;
    blocks.push({ kind: 'cell', start: from, end: at, lineStart: start });
    from = at + 1;
  }
}

/** Follows CommonMark's block structure just far enough to tell text from code, in one pass. */
export function textBlocks(markdown: string): TextBlock[] {
  const blocks: TextBlock[] = [];
  const containers: Container[] = [];
  let open: TextBlock | 'table' | undefined;
  let closesVerbatim: ((line: Line) => boolean) | undefined;
  let previousText = 0;
  let emptyItem = false;

  for (let next = 0; next < markdown.length;) {
    const lineStart = next;
    next = markdown.indexOf('\n', lineStart) + 1 || markdown.length + 1;
    const end = markdown[next - 2] === '\r' ? next - 2 : next - 1;
    const line = new Line(markdown.slice(lineStart, end));

    let matched = 0;
    while (matched < containers.length && line.continues(containers[matched]!)) matched++;
    // An item cannot begin with two blank lines.
    if (emptyItem && line.blank && matched === containers.length) matched--;
    let continued = matched === containers.length;
    emptyItem = false;
    if (continued && closesVerbatim) {
      if (closesVerbatim(line)) closesVerbatim = undefined;
      continue;
    }
    closesVerbatim = undefined;
    if (continued && !line.blank && typeof open === 'object' && open.kind === 'html') {
      open.end = end;
      continue;
    }

    let paragraph = typeof open === 'object' && open.kind === 'paragraph' ? open : undefined;
    for (let opened; matched < DEEPEST_CONTAINER && (opened = line.opens(continued && !!paragraph));) {
      containers.length = matched;
      matched = containers.push(opened);
      open = paragraph = undefined;
      continued = true;
      emptyItem = opened !== '>' && line.blank;
    }

    const start = lineStart + line.at;
    const rest = line.indent < 4 ? line.rest : '';
    const before = open;
    open = undefined;
    let match;
    if (line.blank || (line.indent > 3 && !paragraph) || (closesVerbatim = closerOf(rest))) {
      // Nothing to scan on a blank line or in code.
    } else if (paragraph && continued && UNDERLINE.test(rest)) {
      Object.assign(paragraph, { kind: 'heading', level: rest[0] === '=' ? 1 : 2 });
    } else if (paragraph && continued && rest.includes('-') && TABLE_DELIMITER.test(rest.trimEnd())) {
      const headerEnd = paragraph.end;
      if (paragraph.start === previousText) blocks.pop();
      else paragraph.end = previousText;
      addCells(blocks, markdown, previousText, headerEnd);
      open = 'table';
    } else if ((match = ATX.exec(rest))) {
      blocks.push({ kind: 'heading', level: match[1]!.length, start: start + match[0].length, end, lineStart });
    } else if ((match = RAW_HTML.exec(rest))) {
      const closer = match[1] ? `</${match[1].toLowerCase()}>` : '-->';
      const closes = ({ text }: Line) => text.toLowerCase().includes(closer);
      if (!closes(line)) closesVerbatim = closes;
    } else if (BLOCK_HTML.test(rest)) {
      blocks.push((open = { kind: 'html', start, end, lineStart }));
    } else if (RULE.test(rest)) {
      // A rule only ends what was open.
    } else if (paragraph) {
      (open = paragraph).end = end;
      matched = containers.length;
    } else if (before === 'table' && continued) {
      addCells(blocks, markdown, start, end);
      open = 'table';
    } else {
      blocks.push((open = { kind: 'paragraph', start, end, lineStart }));
    }
    containers.length = matched;
    previousText = start;
  }
  return blocks;
}
