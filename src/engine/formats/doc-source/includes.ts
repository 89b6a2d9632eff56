// Other files that a document takes in. A converter makes no requests, so it names those that it lacks.
import { LIMITS } from '../../base/limits.ts';
import { withoutFrontmatter } from '../../markdown/scan/frontmatter.ts';
import { rewriteLinks } from '../../markdown/scan/links.ts';
import { indented } from '../../markdown/text-layout.ts';
import { fenced } from '../../markdown/write/rules/code.ts';
import { type ConvertOptions, type Need, NOT_FOLLOWED } from '../../model/converted-page.ts';
import { parseWebUrl } from '../../url/web-url.ts';
import { decodeText } from '../decode.ts';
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
const IN_FENCE = /^([ \t>]*)\{\{#(?:rustdoc_)?include\s+(\S+?)\s*\}\}[ \t]*$/gm;
const MOST_INCLUDES = 500;

export const isMarkdownPath = (path: string): boolean => /\.(mdx?|markdown)$/i.test(path);

/** The part of a file that `#region`, `:anchor`, `{3,9}` or `:3:9` names. */
function partOf(text: string, selector: string): string | undefined {
  const lines = text.split('\n');
  const [, from, to] = /^[{:](\d*)[,:](\d*)\}?$/.exec(selector) ?? [];
  if (from !== undefined) return lines.slice(Number(from || 1) - 1, Number(to) || undefined).join('\n');
  if (/^:\d+$/.test(selector)) return lines[Number(selector.slice(1)) - 1];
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

  /** The text that `written` names, or undefined with a warning. `trail` leads from the page to the document that names it. */
  private read(written: string, trail: string[]): { text: string; path: string; url: string } | undefined {
    const [, path = '', selector = ''] = /^(.+?\.\w+)([#{:].*)?$/.exec(written) ?? [];
    const url = /^[\w.]/.test(path) && !path.includes(':') ? parseWebUrl(path, trail.at(-1))?.href : undefined;
    const file = url
      ? (this.whyNot(url, trail) ?? this.options.linked?.[url])
      : "its path is known only to the site's build";
    if (file === undefined) this.needs.set(url!, { url: url!, namedIn: trail[0] });
    const text = typeof file === 'object' ? partOf(decodeText(file).replace(/\r\n?/g, '\n'), selector) : undefined;
    const why = typeof file === 'string' ? file : 'the file has no such part';
    if (text === undefined) return void this.warnings.add(`The include of ${written} ${NOT_FOLLOWED}: ${why}.`);
    this.size += text.length;
    return { text: text.trimEnd(), path, url: url! };
  }

  private whyNot(url: string, trail: string[]): string | undefined {
    if (trail.includes(url)) return 'it includes itself';
    return ++this.count > MOST_INCLUDES || this.size > LIMITS.pageBytes ? 'the page includes too much' : undefined;
  }

  /** What stands in place of an include. The links of a `module` start from its own place, and those of `text` from the page's. */
  textOf(written: string, trail: string[], as: 'text' | 'module' | 'code'): string {
    // After a snippet's path, braces name the lines to highlight.
    const file = this.read(as === 'code' ? written.replace(/\{.*/, '') : written, trail);
    if (!file) return `*Not included here: \`${written.replaceAll('`', '')}\`*`;
    const { text, path, url } = file;
    if (as === 'code' || !isMarkdownPath(path)) return this.code.block(fenced(text, path.replace(/.*\./, '')));
    const markdown = this.clean(withoutFrontmatter(text), [...trail, url]).trim();
    return as === 'text'
      ? markdown
      : rewriteLinks(markdown, (link) => (/^[\w.]/.test(link) ? parseWebUrl(link, url)?.href : undefined));
  }

  /** mdBook's usual include is a line of a fence, which would otherwise show no code at all. */
  expandInFence(fence: string, trail: string[]): string {
    return fence.replace(IN_FENCE, (all, margin: string, path: string) => {
      const text = this.read(path, trail)?.text;
      return text === undefined || /^\s*(`{3}|~{3})/m.test(text) ? all : margin + indented(text, margin);
    });
  }

  expand(markdown: string, trail: string[], isCode: (at: number) => boolean): string {
    return markdown.replace(DIRECTIVE, (all, margin: string, ...rest: (string | number | undefined)[]) => {
      const path = rest.slice(0, DIRECTIVES.length).find(Boolean) as string;
      if (isCode((rest[DIRECTIVES.length] as number) + margin.length) || !/\.\w/.test(path)) return all;
      return (
        margin +
        indented(
          this.textOf(path, trail, all.includes('<<<') ? 'code' : all.includes('include-markdown') ? 'module' : 'text'),
          margin,
        )
      );
    });
  }
}
