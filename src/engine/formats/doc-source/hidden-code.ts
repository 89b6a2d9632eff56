// Takes a document's code out while its prose is rewritten, and puts it back untouched.
import { dedented } from '../../markdown/text-layout.ts';
import { fenced } from '../../markdown/write/rules/code.ts';
import { valueOf } from './attributes.ts';

/** No document has these noncharacters, so they can stand for its code. */
const [OPEN, CLOSE] = ['\ufdd0', '\ufdd1'];
const STAND_IN = new RegExp(`${OPEN}(\\d+)${CLOSE}`, 'g');
const FENCE = /^((?:[ \t>]|[-*+] |\d+[.)] )*)(`{3,}(?!.*`)|~{3,})/;
/** It ends with its block: before a blank line, a table's next row, a list item or a heading. */
const CODE_SPAN = /(?<![\\`])(`+)(?!`)(?:(?!\n[ \t>]*(?:\n|\||[-*+#]+ |\d+[.)] ))[^]){1,2000}?(?<!`)\1(?!`)/g;
/** A template string in a component's attribute may hold blank lines and whole programs. */
const TEMPLATE = /`(?<==\{\s*`)(?:[^`\\]|\\[^])*`(?=\s*\})/g;
/** One that is all that a component holds. */
const TEMPLATE_CHILD = /(<[A-Z][^<>]{0,500}>)\s*(\{`(?:[^`\\]|\\[^])*`\})\s*(?=<\/)/g;
/** Code in HTML, in Jekyll's and Hugo's tags, and in MyST's directive: how each begins, and how it ends. */
const OTHER_CODE =
  /<(pre|code|textarea)(?=[\s>])|\{%-?\s*(highlight|raw)\b|\{\{[<%]\s*highlight\b|^[ \t]*:{3,}\s*\{code[\w-]*\}/gim;
function closerOf([opener, tag, liquid]: RegExpExecArray): string {
  if (tag || liquid) return tag ? `</${tag}>` : `end${liquid}`;
  return opener.includes(':::') ? '\n:::' : '/highlight';
}

interface Piece {
  text: string;
  /** For a fence, what stood before it on its first line. */
  margin?: string;
}

const continuing = (margin: string): string => margin.replace(/[^\s>]/g, ' ');

export class HiddenCode {
  private readonly pieces: Piece[] = [];

  /** In MDX a fence ends however far its last line is indented. */
  hide(markdown: string, isMdx: boolean): string {
    const lines = markdown.replaceAll(OPEN, '').split('\n');
    const lastWith = (closer: string) => lines.findLastIndex((line) => line.includes(closer));
    const lastCloser = { '*/}': lastWith('*/}'), '-->': lastWith('-->') };
    const shown: string[] = [];
    for (let at = 0; at < lines.length; at++) {
      // A fence in a comment is none, and its end may share a line with the comment's.
      const closer = /^\s*\{\/\*/.test(lines[at]!) ? '*/}' : /^ {0,3}<!--/.test(lines[at]!) && '-->';
      if (closer && lastCloser[closer] >= at && !lines[at]!.includes(closer)) {
        const opener = /^\s*(\{\/\*|<!--)/.exec(lines[at]!)![0];
        while (!lines[++at]!.includes(closer));
        lines[at] = `${opener} … ${lines[at]!.slice(lines[at]!.indexOf(closer))}`;
      }
      const [, margin = '', fence] = FENCE.exec(lines[at]!) ?? [];
      const first = at;
      const closes = (line: string) => {
        const [, before = '', marks] = /^([ \t>]*)(`+|~+)\s*$/.exec(line) ?? [];
        return marks?.startsWith(fence!) && (isMdx || before.length < margin.length + 4);
      };
      if (fence) while (++at < lines.length - 1 && !closes(lines[at]!));
      const text = lines.slice(first, at + 1).join('\n');
      shown.push(fence ? margin + this.standIn({ text: text.slice(margin.length), margin }) : text);
    }
    const hideSpan = (text: string) => (text.includes(OPEN) ? text : this.standIn({ text }));
    const asFence = (_all: string, tag: string, template: string) =>
      `${tag}\n${this.block(fenced(dedented(String(valueOf(template))), /lang\w*="(\w+)"/.exec(tag)?.[1] ?? ''))}\n`;
    return this.withoutOtherCode(
      shown.join('\n').replace(TEMPLATE_CHILD, asFence).replace(TEMPLATE, hideSpan).replace(CODE_SPAN, hideSpan),
    );
  }

  private withoutOtherCode(text: string): string {
    const unclosed = new Set<string>();
    let [kept, done] = ['', 0];
    for (const found of text.matchAll(OTHER_CODE)) {
      const closer = closerOf(found);
      if (found.index < done || unclosed.has(closer)) continue;
      const end = text.indexOf(closer, found.index) + closer.length;
      if (end < closer.length) unclosed.add(closer);
      else
        [kept, done] = [
          kept + text.slice(done, found.index) + this.standIn({ text: this.restore(text.slice(found.index, end)) }),
          end,
        ];
    }
    return kept + text.slice(done);
  }

  /** Rewrites the fences that have been hidden since there were `from` pieces. */
  rewriteFences(from: number, rewrite: (fence: string) => string): void {
    for (const piece of this.pieces.slice(from)) if (piece.margin !== undefined) piece.text = rewrite(piece.text);
  }

  get size(): number {
    return this.pieces.length;
  }

  /** For code that a component or an include gives. */
  block(fenced: string): string {
    return this.standIn({ text: fenced, margin: '' });
  }

  isBlock(line: string): boolean {
    return [...line.matchAll(STAND_IN)].some(([, id]) => this.pieces[Number(id)]!.margin !== undefined);
  }

  /** A fence that has moved into a quote or out of an indented component takes its lines along. */
  restore(markdown: string): string {
    return markdown.replace(STAND_IN, (_all, id: string, at: number) => {
      const { text, margin } = this.pieces[Number(id)]!;
      if (margin === undefined) return text;
      const now = markdown.slice(markdown.lastIndexOf('\n', at) + 1, at);
      if (now === margin) return text;
      const before = new RegExp(
        `\\n[ \\t>]{0,${margin.length}}(?=(.?))`.replace('>', margin.includes('>') ? '>' : ''),
        'g',
      );
      return text.replace(before, (_margin, next: string) => `\n${next ? continuing(now) : continuing(now).trimEnd()}`);
    });
  }

  private standIn(piece: Piece): string {
    return `${OPEN}${this.pieces.push(piece) - 1}${CLOSE}`;
  }
}
