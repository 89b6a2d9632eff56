// Callouts and tabs in the syntax of VitePress, Docusaurus and MkDocs.
import { alertNamedIn } from '../../html/constructs/callout.ts';
import { callout, dedented, indented, label, paragraphs } from './blocks.ts';

const COLONS = /^([ \t]*):{3,}[ \t]*\{?([a-z][\w-]*)\}?(?:\[(.*)\])?(?:\{.*\})?[ \t]*(.*)$/i;
const CLOSING_COLONS = /^[ \t]*:{3,}[ \t]*$/;
/** `!!! note "Title"`, its folded form `???`, and `=== "Tab"`. The body is indented. */
const MKDOCS = /^([ \t]*)(?:(?:!!!|\?\?\?\+?) +([\w-]+)[\w -]*|===[+!]* +(?="))(?:"(.*)")?[ \t]*$/;
const DEEPEST = 20;

/** The line that closes each opening line of colons. */
function closingLines(lines: string[]): Map<number, number> {
  const [open, ends] = [[] as number[], new Map<number, number>()];
  lines.forEach((line, at) => {
    if (COLONS.test(line)) open.push(at);
    else if (open.length && CLOSING_COLONS.test(line)) ends.set(open.pop()!, at);
  });
  return ends;
}

function endOfIndented(lines: string[], from: number, margin: string): number {
  let end = from;
  for (let at = from + 1; at < lines.length && (!lines[at]!.trim() || lines[at]!.search(/\S/) > margin.length); at++)
    if (lines[at]!.trim()) end = at;
  return end;
}

export function withContainers(markdown: string, isCode: (at: number) => boolean, depth = 0): string {
  const lines = markdown.split('\n');
  const starts = [0, ...[...markdown.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const written: string[] = [];
  const ends = closingLines(lines);
  for (let at = 0; at < lines.length; at++) {
    const [colons, mkdocs] = [COLONS, MKDOCS].map((opener) =>
      opener.test(lines[at]!) && !isCode(starts[at]!) ? opener.exec(lines[at]!) : null,
    );
    const end: number | undefined = mkdocs ? endOfIndented(lines, at, mkdocs[1]!) : colons ? ends.get(at) : undefined;
    if (!end || end === at || depth > DEEPEST) {
      written.push(lines[at]!);
      continue;
    }
    const [, margin = '', kind = '', bracketed, rest] = (mkdocs ?? colons)!;
    const title = bracketed || rest;
    const body = withContainers(
      dedented(lines.slice(at + 1, mkdocs ? end + 1 : end).join('\n')),
      () => false,
      depth + 1,
    );
    const isCallout = mkdocs ? !!kind : !!alertNamedIn(kind.toLowerCase());
    const named = mkdocs && !alertNamedIn(kind) ? (title ?? kind) : title;
    const block = isCallout ? callout(kind, named, body) : paragraphs(label(title), body);
    if (written.at(-1)?.trim()) written.push('');
    written.push(margin + indented(block, margin));
    if (lines[end + 1]?.trim()) written.push('');
    at = end;
  }
  return written.join('\n');
}
