// Markdown has anchors for headings only. Any other place gets one in HTML, if a page of the corpus links to it.
import type { CorpusPage } from '../../model/page.ts';
import { type LinkedPages, linkTargets, nameInFile } from './link-targets.ts';

/** The names of a page's anchors by their line, as in a page's `places`. */
type Anchors = Map<number, Set<string>>;

/** The markers of quotes, items, tasks and rows. Text that would look like one has been escaped. */
const MARKERS = /^(?:[ >]|- (?:\[[ x]\] )?|\d+\. (?:\[[ x]\] )?)*(?:\| ?)?/;

export function linkedPlaces(corpus: LinkedPages, { pageAt } = linkTargets(corpus)): Map<string, Anchors> {
  const byPage = new Map<string, Anchors>();
  const add = (target: CorpusPage, fragment: string) => {
    const name = nameInFile(target, fragment);
    if (!target.places || !Object.hasOwn(target.places, name)) return;
    const anchors: Anchors = byPage.get(target.key) ?? new Map();
    const line = target.places[name]!;
    byPage.set(target.key, anchors.set(line, (anchors.get(line) ?? new Set<string>()).add(name)));
  };
  for (const page of corpus.pages) {
    for (const [address, fragments] of Object.entries(page.linkedFragments ?? {})) {
      const target = address ? pageAt(address) : page;
      if (target) for (const fragment of fragments) add(target, fragment);
    }
  }
  return byPage;
}

/** The pages, each marked if its file gets anchors. One that is known only from a manifest keeps its file and its mark. */
export function markAnchored(corpus: LinkedPages): CorpusPage[] {
  const anchors = linkedPlaces(corpus);
  return corpus.pages.map((page) =>
    page.linkedFragments ? { ...page, anchored: anchors.has(page.key) || undefined } : page,
  );
}

const tagOf = (name: string) =>
  `<a id="${name.replace(/[&"<>|\\`\p{Cc}]/gu, (char) => `&#${char.charCodeAt(0)};`)}"></a>`;

export function withAnchors(markdown: string, anchors: Anchors | undefined): string {
  if (!anchors) return markdown;
  const lines = markdown.split('\n');
  for (const [line, names] of anchors) {
    const at = Math.ceil(line) - 1;
    if (!lines[at]) continue;
    const markers = MARKERS.exec(lines[at])![0];
    const lineEnd = Number.isInteger(line) ? '' : `\n${markers.replace(/[^>]/g, ' ')}`;
    lines[at] = markers + [...names].sort().map(tagOf).join('') + lineEnd + lines[at].slice(markers.length);
  }
  return lines.join('\n');
}

/** Where a line of the Markdown is once the anchors are in it. */
export const lineWithAnchors = (line: number, anchors: Anchors | undefined): number =>
  line + [...(anchors?.keys() ?? [])].filter((other) => other < line && !Number.isInteger(other)).length;
