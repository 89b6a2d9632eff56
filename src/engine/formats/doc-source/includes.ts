// Other files that a document takes in. A converter makes no requests, so it names those that it lacks.
import { LIMITS } from '../../base/limits.ts';
import { withoutFrontmatter } from '../../markdown/scan/frontmatter.ts';
import { fenced } from '../../markdown/write/rules/code.ts';
import { type ConvertOptions, type Need, NOT_FOLLOWED } from '../../model/converted-page.ts';
import { parseWebUrl } from '../../url/web-url.ts';
import { decodeText } from '../decode.ts';
import { indented } from './blocks.ts';
import type { HiddenCode } from './hidden-code.ts';

/** Of VitePress, of Jekyll and MkDocs' plugins, and of mdBook. */
const DIRECTIVES = [
  /<!--\s*@include:\s*(\S+?)\s*-->/,
  /<<<\s+(\S+).*/,
  /\{%-?\s*include(?:_relative|-markdown)?\s+["']?([^\s"']+)["']?\s*-?%\}/,
  /-+8<-+\s+["']([^"']+)["']/,
  /\{\{#include\s+(\S+?)\s*\}\}/,
];
const DIRECTIVE = new RegExp(`^([ \\t>]*)(?:${DIRECTIVES.map(({ source }) => source).join('|')})[ \\t]*$`, 'gm');
const MOST_INCLUDES = 500;

export const isMarkdownPath = (path: string): boolean => /\.(mdx?|markdown)$/i.test(path);

/** The part of a file that `#region`, `:anchor`, `{3,9}` or `:3:9` names. */
function partOf(text: string, selector: string): string | undefined {
  const lines = text.split('\n');
  const [, from, to] = /^[{:](\d*)[,:](\d*)\}?$/.exec(selector) ?? [];
  if (from !== undefined) return lines.slice(Number(from || 1) - 1, Number(to) || undefined).join('\n');
  const [, region] = /^[#:]([\w-]+)/.exec(selector) ?? [];
  if (!region) return text;
  const marks = new RegExp(`(region|ANCHOR(_END)?:|start:|end:) ?${region}(?![\\w-])`);
  const start = lines.findIndex((line) => marks.test(line));
  const end = lines.findIndex((line, at) => at > start && (marks.test(line) || /#endregion\W*$/.test(line)));
  return start < 0 || end < 0 ? undefined : lines.slice(start + 1, end).join('\n');
}

export class Includes {
  readonly needs = new Map<string, Need>();
  readonly warnings = new Set<string>();
  private count = 0;
  private size = 0;

  constructor(
    private readonly options: ConvertOptions,
    private readonly code: HiddenCode,
    /** Cleans an included document, which `trail` leads to. */
    private readonly clean: (text: string, trail: string[]) => string,
  ) {}

  /** What stands in place of the include of `written`. `trail` has the address of each document from the page down to the one that names it. */
  textOf(written: string, trail: string[], asCode = false): string {
    const [, path = '', selector = ''] = /^(.+?\.\w+)([#{:].*)?$/.exec(written) ?? [];
    const url = /^[\w.]/.test(path) && !path.includes(':') ? parseWebUrl(path, trail.at(-1))?.href : undefined;
    const isWithin = ++this.count <= MOST_INCLUDES && this.size <= LIMITS.pageBytes;
    const whyNot = !url
      ? "its path is known only to the site's build"
      : trail.includes(url)
        ? 'it includes itself'
        : !isWithin && 'the page includes too much';
    const file = whyNot || this.options.linked?.[url!];
    if (file === undefined) this.needs.set(url!, { url: url!, namedIn: trail[0] });
    const text =
      typeof file === 'object'
        ? partOf(decodeText(file).replace(/\r\n?/g, '\n'), asCode ? selector.replace(/\{.*/, '') : selector)
        : undefined;
    if (text === undefined) {
      this.warnings.add(
        `The include of ${written} ${NOT_FOLLOWED}: ${typeof file === 'string' ? file : 'the file has no such part'}.`,
      );
      return `*Not included here: \`${written.replaceAll('`', '')}\`*`;
    }
    this.size += text.length;
    if (asCode || !isMarkdownPath(path)) return this.code.block(fenced(text.trimEnd(), path.replace(/.*\./, '')));
    return this.clean(withoutFrontmatter(text), [...trail, url!]).trim();
  }

  expand(markdown: string, trail: string[], isCode: (at: number) => boolean): string {
    return markdown.replace(DIRECTIVE, (all, margin: string, ...rest: (string | number | undefined)[]) => {
      const path = rest.slice(0, DIRECTIVES.length).find(Boolean) as string;
      if (isCode((rest[DIRECTIVES.length] as number) + margin.length) || !/\.\w/.test(path)) return all;
      return margin + indented(this.textOf(path, trail, all.trim().startsWith('<<<')), margin);
    });
  }
}
