// Callouts and tabs in the syntax of VitePress, Docusaurus and MkDocs.
import { alertNamedIn } from '../../html/constructs/callout.ts';
import { dedented, indented, paragraphs } from '../../markdown/text-layout.ts';
import { callout, label } from './blocks.ts';

const COLONS =
  /^([ \t]*):{3,}[ \t]*\{?([a-z][\w:-]*)(?![\w.:-])\}?(?:\[(.*)\])?(?:\{(?:.*?\btitle="([^"]*)")?.*\})?[ \t]*(.*)$/i;
const CLOSING_COLONS = /^[ \t]*:{3,}[ \t]*$/;
/** `!!! note "Title"`, its folded form `???`, and `=== "Tab"`. The body is indented. */
const MKDOCS =
  /^([ \t]*)(?:(?:!!!|\?\?\?\+?) +([\w-]+)(?: inline(?: end)?)? *|===[+!]* +(?="))(?:"(.*)"|(\w.*))?[ \t]*$/;
/** These only arrange what they hold. Any other name, such as `deprecated`, says something of it. */
const LAYOUT = /^(details|dropdown|code-group|raw|v-pre|tabs?(-set|-item)?|steps|grid.*|div|container)$/i;
const DEEPEST = 20;

const isCallout = (line: string): boolean => !!alertNamedIn(COLONS.exec(line)![2]!.toLowerCase());

/** The line that closes each opening line of colons. */
function closingLines(lines: string[]): Map<number, number> {
  const [open, ends] = [[] as number[], new Map<number, number>()];
  lines.forEach((line, at) => {
    if (COLONS.test(line)) open.push(at);
    else if (open.length && CLOSING_COLONS.test(line)) ends.set(open.pop()!, at);
  });
  // One line of colons also ends the container around the one that it closes, if nothing else does.
  const closed = [...ends.keys()].sort((a, b) => a - b);
  for (const at of open.slice(-DEEPEST))
    if (isCallout(lines[at]!)) ends.set(at, ends.get(closed.find((inner) => inner > at)!) ?? 0);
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
    const [, margin = '', kind = '', ...titles] = (mkdocs ?? colons)!;
    const title = titles.find(Boolean);
    const sharesEnd = [...lines.slice(at + 1, end).keys()].some((inner) => ends.get(at + 1 + inner) === end);
    const body = withContainers(
      dedented(lines.slice(at + 1, mkdocs || sharesEnd ? end + 1 : end).join('\n')),
      () => false,
      depth + 1,
    );
    const isPlainCallout = /^(note|info|tip|important|warning|caution|danger)$/i.test(kind);
    const named = isPlainCallout || LAYOUT.test(kind) || !kind ? title : [kind, title].filter(Boolean).join(': ');
    const block = (mkdocs ? kind : isCallout(lines[at]!)) ? callout(kind, named, body) : paragraphs(label(named), body);
    if (written.at(-1)?.trim()) written.push('');
    written.push(margin + indented(block, margin));
    if (lines[end + 1]?.trim()) written.push('');
    at = end;
  }
  return written.join('\n');
}
