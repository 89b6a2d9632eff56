import { plainText } from '../markdown/scan/plain-text.ts';
import { inlineSpans } from '../markdown/scan/spans.ts';
import { tryOr } from '../base/try-or.ts';
import type { ScannedPage } from './entries.ts';

/** How many characters on each side of a link still speak of its target. */
const CONTEXT = 60;

const urlOf = (path: string): string => `corpus:/${path.split('/').map(encodeURIComponent).join('/')}`;

/** What a page says of each other file that it links to, by that file's path: the links' labels and the words around. */
export function linkContexts(
  { body, blocks }: ScannedPage,
  path: string,
): { said: Map<string, string[]>; labels: number } {
  const said = new Map<string, string[]>();
  const base = urlOf(path);
  let labels = 0;
  for (const { start, end } of blocks) {
    const source = body.slice(start, end);
    if (!source.includes('](')) continue;
    let text: string | undefined;
    let at = 0;
    for (const span of inlineSpans(source)) {
      if (span.kind !== 'link') continue;
      const address = source.slice(span.urlStart, span.urlEnd).replace(/^<|#.*|>$/g, '');
      if (/^[a-z][\w+.-]*:/i.test(address)) continue;
      const label = plainText(source.slice(span.start + 1, span.textEnd));
      labels += label.length;
      const target = address && tryOr(() => decodeURIComponent(new URL(address, base).pathname.slice(1)), '');
      if (!target || target === path) continue;
      text ??= plainText(source);
      at = Math.max(at, text.indexOf(label, at));
      const contexts = said.get(target) ?? said.set(target, []).get(target)!;
      contexts.push(text.slice(Math.max(0, at - CONTEXT), at + label.length + CONTEXT));
    }
  }
  return { said, labels };
}
