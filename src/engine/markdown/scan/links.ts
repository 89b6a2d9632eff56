import { decodeHTMLAttribute } from 'entities/decode';
import { writeDestination } from '../write/destination.ts';
import { textBlocks } from './blocks.ts';
import { plainText, unescapeMarkdown } from './plain-text.ts';
import { destinationEnd, inlineSpans } from './spans.ts';

type LinkKind = 'link' | 'image';

/** One address in a text, and how to write another in its place. */
interface Address {
  start: number;
  end: number;
  url: string;
  kind: LinkKind;
  label: string;
  /** Where the label stands, for an inline link. */
  labelStart?: number;
  write(url: string): string;
}

const DEFINITION = /[ \t>]*\[(?!\^)((?:[^[\]\\]|\\.){1,999})\]:[ \t]*(?:\r?\n[ \t]*)?(?=\S)/y;
const DEFINITION_END = /(?:\s+(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\([^()]*\)))?[ \t]*(?:\r?\n|$)/y;
const ATTRIBUTE = /\s([\w:.-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s"'>]+)/g;
const IMAGE_FILE = /\.(?:png|jpe?g|gif|svg|webp|avif)(?:[?#]|$)/i;

const readDestination = (source: string) => unescapeMarkdown(source[0] === '<' ? source.slice(1, -1) : source);
const asLabel = (url: string) => url.replace(/[\\[\]*_`~&$]/g, '\\$&');
const writeAttribute = (url: string) => `"${url.replace(/[&"|\n]/g, (char) => `&#${char.charCodeAt(0)};`)}"`;

/** Adds the reference definitions that a paragraph begins with, and says where they end. */
function addDefinitions(found: Address[], text: string, offset: number): number {
  for (let at = 0; ; at = DEFINITION_END.lastIndex) {
    DEFINITION.lastIndex = at;
    const label = DEFINITION.exec(text)?.[1];
    const start = DEFINITION.lastIndex;
    const end = label ? destinationEnd(text, start) : 0;
    DEFINITION_END.lastIndex = end;
    if (!label || end <= start || !DEFINITION_END.test(text)) return at;
    const url = readDestination(text.slice(start, end));
    const kind = IMAGE_FILE.test(url) ? 'image' : 'link';
    found.push({ start: offset + start, end: offset + end, url, kind, label, write: writeDestination });
  }
}

function addTag(found: Address[], tag: string, offset: number): void {
  const name = /^<(a|img)\s/i.exec(tag)?.[1];
  if (!name) return;
  const [wanted, kind] = name.length === 1 ? (['href', 'link'] as const) : (['src', 'image'] as const);
  for (const match of tag.matchAll(ATTRIBUTE)) {
    if (match[1]!.toLowerCase() !== wanted) continue;
    const value = match[2]!;
    const end = offset + match.index + match[0].length;
    const url = decodeHTMLAttribute(/^["']/.test(value) ? value.slice(1, -1) : value);
    found.push({ start: end - value.length, end, url, kind, label: '', write: writeAttribute });
  }
}

function addInline(found: Address[], text: string, offset: number): void {
  for (const span of inlineSpans(text)) {
    if (span.kind === 'link' || span.kind === 'image') {
      found.push({
        start: offset + span.urlStart,
        end: offset + span.urlEnd,
        url: readDestination(text.slice(span.urlStart, span.urlEnd)),
        kind: span.kind,
        label: text.slice(span.start + (span.kind === 'link' ? 1 : 2), span.textEnd),
        labelStart: span.kind === 'link' ? offset + span.start + 1 : undefined,
        write: writeDestination,
      });
    } else if (span.kind === 'autolink') {
      const url = text.slice(span.start + 1, span.end - 1);
      const label = asLabel(url);
      const write = (other: string) => `[${label}](${writeDestination(other)})`;
      found.push({ start: offset + span.start, end: offset + span.end, url, kind: 'link', label, write });
    } else if (span.kind === 'tag') addTag(found, text.slice(span.start, span.end), offset + span.start);
  }
}

function addresses(markdown: string): Address[] {
  const found: Address[] = [];
  for (const { kind, start, end } of textBlocks(markdown)) {
    const text = markdown.slice(start, end);
    if (kind === 'html') {
      for (const tag of text.matchAll(/<(?:a|img)\s[^<>]*>/gi)) addTag(found, tag[0], start + tag.index);
    } else if (/\][(:]|</.test(text)) {
      const defined = kind === 'paragraph' && text[0] === '[' ? addDefinitions(found, text, start) : 0;
      addInline(found, text.slice(defined), start + defined);
    }
  }
  return found;
}

/** Replaces the address of each link and image for which `rewrite` gives one. Code and math are never touched. */
export function rewriteLinks(markdown: string, rewrite: (url: string, kind: LinkKind) => string | undefined): string {
  let result = '';
  let at = 0;
  for (const { start, end, url, kind, write } of addresses(markdown)) {
    const other = rewrite(url, kind);
    if (other === undefined || other === url) continue;
    result += markdown.slice(at, start) + write(other);
    at = end;
  }
  return result + markdown.slice(at);
}

/** As `rewriteLinks`, for taking a part out of addresses. A link that shows its address loses the part there too. */
export function cutFromLinks(markdown: string, cut: (url: string) => string): string {
  let result = '';
  let at = 0;
  for (const { start, end, url, label, labelStart, write } of addresses(markdown)) {
    const other = cut(url);
    if (other === url) continue;
    // A long address is often shown cut short.
    const shown = plainText(label).replace(/(\.\.\.|…)$/, '');
    const showsAddress = /[?;].*=/.test(shown) && url.includes(shown) && !label.includes('`');
    if (showsAddress && labelStart !== undefined && labelStart >= at) {
      result += markdown.slice(at, labelStart) + asLabel(other);
      at = labelStart + label.length;
    }
    const isAutolink = markdown.startsWith(`<${url}>`, start) && label === asLabel(url) && labelStart === undefined;
    result += markdown.slice(at, start) + (isAutolink ? `<${other}>` : write(other));
    at = end;
  }
  return result + markdown.slice(at);
}

export function findLinks(markdown: string): { url: string; text: string; kind: LinkKind }[] {
  return addresses(markdown).map(({ url, label, kind }) => ({ url, text: plainText(label), kind }));
}

/** Keeps the text of each inline link and drops its address. Images stay. */
export function removeLinks(markdown: string): string {
  let result = '';
  let at = 0;
  for (const { kind, start, end } of textBlocks(markdown)) {
    if (kind === 'html') continue;
    for (const span of inlineSpans(markdown.slice(start, end))) {
      if (span.kind !== 'link') continue;
      result += markdown.slice(at, start + span.start) + markdown.slice(start + span.start + 1, start + span.textEnd);
      at = start + span.end;
    }
  }
  return result + markdown.slice(at);
}
