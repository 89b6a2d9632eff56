// What a document holds for its site's build and no reader sees: imports, exports, scripts and comments.
import { valueOf } from './attributes.ts';
import { bracketsIn, type EndOfBrackets, lineBefore } from './jsx.ts';

const IMPORT =
  /(?<=^|^import.{0,500}; ?)import\s+(?:([\w$]+|[\w$,\s*]{0,200}(?:\{[^{}]{0,2000}\})?)\s*from\s*)?["']([^"'\n]+)["'](?:; ?(?=import)|;?[ \t]*$)/gm;
const EXPORT = /^export\s+(?:(?:const|let|var)\s+([\w$]+)\s*=\s*|default\s|(?:async\s+)?function\s|\{)/gm;
const HEADING_ID = /^(#{1,6} .*?)[ \t]*\{\/\*\s*#?([\w.:-]+)\s*\*\/\}[ \t]*$/gm;
const UNSEEN = [
  ['{/*', '*/}'],
  ['<!--', '-->'],
  ['<script', '</script>'],
  ['<style', '</style>'],
] as const;
const UNSEEN_START = /\{\/\*|<!--(?!\s*@include)|^<(?:script|style)(?=[\s>])/gm;
const LINK_COMMENT = /^\[(?:\/\/|comment)\]: (?:#|<>).*$/gm;

/** Marks where something was taken out, so that the blank lines around it can close up. */
const GONE = '\ufdd2';

const closedUp = (text: string): string =>
  text
    .replace(
      new RegExp(`^(?:[ \\t]*${GONE}[ \\t${GONE}]*(?:\\n|$))+(\\n*)`, 'gm'),
      (all, blank: string, at: number) => {
        if (at === 0 || text[at - 2] === '\n') return '';
        // A rule below it must not come to underline the text above.
        return blank || (/^[-=]+[ \t]*(\n|$)/.test(text.slice(at + all.length, at + all.length + 100)) ? '\n' : '');
      },
    )
    .replaceAll(GONE, '');

/** Such as `<!-- md:setting name -->`, which a build turns into text, and the empty one that keeps two lists apart. */
const TELLING_COMMENT = /^<!--\s*(?:-->|[a-z]+:[a-z]+ +[^\s-])/;

function isUnseen(markdown: string, start: number, end: number, hasJsx: boolean): boolean {
  const [text, before] = [markdown.slice(start, end), lineBefore(markdown, start) ?? 'text'];
  if (text[0] === '{') return hasJsx;
  // One that begins in mid-line is a comment only if it ends in the same paragraph.
  return !TELLING_COMMENT.test(text) && (!/[^\s>]/.test(before) || !/\n\s*\n/.test(text));
}

export function withoutComments(markdown: string, isCode: (at: number) => boolean, hasJsx: boolean): string {
  const unclosed = new Set<string>();
  let [kept, done] = ['', 0];
  for (const { 0: opener, index } of markdown.matchAll(UNSEEN_START)) {
    const [, closer] = UNSEEN.find(([start]) => start === opener)!;
    if (index < done || unclosed.has(opener) || markdown[index - 1] === '\\' || isCode(index)) continue;
    const end = markdown.indexOf(closer, index + 2);
    if (end < 0) unclosed.add(opener);
    else if (isUnseen(markdown, index, end + closer.length, hasJsx))
      [kept, done] = [kept + markdown.slice(done, index) + GONE, end + closer.length];
  }
  return closedUp((kept + markdown.slice(done)).replace(LINK_COMMENT, GONE));
}

/** React's docs name a heading's anchor in a comment. */
export const withHeadingIds = (markdown: string): string => markdown.replace(HEADING_ID, '$1 {#$2}');

/** A statement ends with the first line after which no bracket is open and no operator waits. */
function endOfStatement(text: string, start: number, endOfBrackets: EndOfBrackets): number {
  const stop = /[{[(]|(?<![=>,+?:&|] *)\n|$/g;
  for (stop.lastIndex = start; ;) {
    const { 0: token, index } = stop.exec(text)!;
    const end = token.trim() && endOfBrackets(index);
    if (!end) return token.trim() ? start : index;
    stop.lastIndex = end;
  }
}

/** In a plain `.md` file such a line may be prose, so there an import goes only if the document uses what it names. */
export function withoutModuleCode(markdown: string, isMdx: boolean) {
  const [imports, exported] = [new Map<string, string>(), new Map<string, unknown>()];
  const usesOne = [...markdown.matchAll(IMPORT)].some(([, names = '']) =>
    names.match(/[A-Z]\w*/g)?.some((name) => markdown.includes(`<${name}`)),
  );
  if (!isMdx && !usesOne) return { text: markdown, imports, exported };
  const rest = markdown.replace(IMPORT, (_all, names: string | undefined, path: string) => {
    if (names) imports.set(names.trim(), path.replaceAll('\\', ''));
    return GONE;
  });
  const endOfBrackets = bracketsIn(rest);
  let [kept, done] = ['', 0];
  for (const { 0: head, 1: name, index } of rest.matchAll(EXPORT)) {
    // As in MDX, a statement begins a block or follows another.
    const follows = index === done + 1 || ['\n', GONE, undefined].includes(rest[index - 2]);
    const end = index < done || !follows ? index : endOfStatement(rest, index, endOfBrackets);
    if (end === index) continue;
    if (name) exported.set(name, valueOf(`{${rest.slice(index + head.length, end).replace(/;\s*$/, '')}}`));
    [kept, done] = [kept + rest.slice(done, index) + GONE, end];
  }
  return { text: closedUp(kept + rest.slice(done)), imports, exported };
}
