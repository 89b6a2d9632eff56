// Cleans the Markdown that packages and repositories ship, which is written for a site's build, for a reader.
import { textBlocks } from '../../markdown/scan/blocks.ts';
import { frontmatterIn } from '../../markdown/scan/frontmatter.ts';
import { findHeadings } from '../../markdown/scan/headings.ts';
import { plainText } from '../../markdown/scan/plain-text.ts';
import { paragraphs } from '../../markdown/text-layout.ts';
import { fenced } from '../../markdown/write/rules/code.ts';
import type { ConvertedPage, ConvertOptions } from '../../model/converted-page.ts';
import { UNNAMED_FILE } from '../../url/local-address.ts';
import { convertVerbatim, titleLine, verbatimPage } from '../verbatim.ts';
import { writeComponents } from './components.ts';
import { withContainers } from './containers.ts';
import { factsIn, type Fields, fieldsOf, stubTargetIn } from './front.ts';
import { withoutHeadingIds } from './heading-ids.ts';
import { HiddenCode } from './hidden-code.ts';
import { Includes, isMarkdownPath } from './includes.ts';
import { lineBefore, parseComponents } from './jsx.ts';
import { withHeadingIds, withoutComments, withoutModuleCode } from './script.ts';

const isMdx = (url: string): boolean => /\.mdx([?#]|$)/i.test(url);

/** Also inside a quote or after a list marker. */
const INDENTED = /^(?:[ >]|[-*+] |\d+[.)] )*(?: {4}|\t)/;
/** Some sites build their `.md` as MDX. That shows in a component that begins a line, or in a comment that ends one. */
const SIGN_OF_JSX = /^[ \t]*<[A-Z][a-z][\w.]*(?:\s[^<>]*)?\/?>|^[ \t]*\{\/\*|\*\/\}[ \t]*$|<[A-Z][a-z]\w* \w+=["{]/m;

/** Makes the test of whether a place lies in code that is marked by its indentation. MDX has none. */
function indentedCodeIn(markdown: string, url: string): (at: number) => boolean {
  let textLines: Set<number> | undefined;
  return (at) => {
    const lineStart = at - (lineBefore(markdown, at)?.length ?? 0);
    if (isMdx(url) || !INDENTED.test(markdown.slice(lineStart, lineStart + 40))) return false;
    textLines ??= new Set(
      textBlocks(markdown).flatMap(({ lineStart: first, end }) => [
        first,
        ...[...markdown.slice(first, end).matchAll(/\n/g)].map(({ index }) => first + index + 1),
      ]),
    );
    return !textLines.has(lineStart);
  };
}

function cleaned(source: string, options: ConvertOptions) {
  const code = new HiddenCode();
  const includes: Includes = new Includes(options, code, (text, trail) => clean(text, trail).text);
  function clean(given: string, trail: string[]) {
    const url = trail.at(-1)!;
    const codeIn = (text: string) => indentedCodeIn(text, url);
    const hiddenBefore = code.size;
    const hidden = code.hide(given, isMdx(url));
    code.rewriteFences(hiddenBefore, (fence) => includes.expandInFence(fence, trail));
    const hasJsx = isMdx(url) || SIGN_OF_JSX.test(hidden);
    const shown = withHeadingIds(hidden);
    const {
      text: bare,
      imports,
      exported,
    } = withoutModuleCode(withoutComments(shown, codeIn(shown), hasJsx), isMdx(url));
    const partial = (name: string) =>
      isMarkdownPath(imports.get(name) ?? '') ? includes.textOf(imports.get(name)!, trail, 'module') : undefined;
    const contained = withContainers(bare, codeIn(bare));
    const written = hasJsx
      ? writeComponents(parseComponents(contained, codeIn(contained)), { code, partial })
      : contained;
    return { text: includes.expand(written, trail, codeIn(written)), exported };
  }
  const { text, exported } = clean(source, [options.url ?? UNNAMED_FILE]);
  return {
    body: code
      .restore(text)
      .replace(/^\s*\n/, '')
      .trimEnd(),
    exported,
    includes,
  };
}

/** The title and what the frontmatter says go above the text, or below the text's own title. */
function withFront(body: string, fields: Fields): string {
  const [title = '', description = ''] = [fields.get('title'), fields.get('description')];
  const [first] = findHeadings(body).filter(({ isQuoted }) => !isQuoted);
  const own = first?.level === 1 && (!first.offset || !title || first.text === title) ? first : undefined;
  const lead = paragraphs(!body.includes(description) && description, factsIn(fields));
  const lineEnd = own?.offset === 0 && body[0] === '#' ? `${body}\n`.indexOf('\n') : 0;
  if (!lead && (own || !title)) return body;
  return paragraphs(
    own ? body.slice(0, lineEnd) : titleLine(title).trimEnd(),
    lead,
    body.slice(lineEnd).replace(/^\s*\n/, ''),
  );
}

export function convertDocSource(given: string, options: ConvertOptions): ConvertedPage {
  const text = given.replace(/\r\n?/g, '\n');
  const front = frontmatterIn(text);
  const { body, exported, includes } = cleaned(text.slice(front?.whole.length ?? 0), options);
  if (includes.needs.size) return { ...verbatimPage('', ''), needs: [...includes.needs.values()] };
  const fields: Fields = front ? fieldsOf(front) : new Map();
  for (const key of ['title', 'description']) {
    const value = exported.get(key);
    if (typeof value === 'string' && !fields.has(key)) fields.set(key, value);
  }
  const standsFor = body ? undefined : front && stubTargetIn(fields, front);
  // With no text at all, the frontmatter is what the page shows.
  const isData = front && !body && /^(?!title\b|description\b)\S/m.test(front.source);
  const shown = standsFor
    ? `Its text is that of \`${standsFor}\`.`
    : isData
      ? fenced(front.source, front.language)
      : body;
  const { markdown, anchors } = withoutHeadingIds(withFront(shown, fields));
  const page = convertVerbatim(markdown, { kind: 'markdown' }, options);
  const description = fields.has('description') ? plainText(fields.get('description')!) : undefined;
  return {
    ...page,
    anchors,
    title: fields.get('title') ?? page.title,
    description,
    standsFor,
    warnings: [...includes.warnings],
  };
}
