import { beginsAsHtml, isHtmlType } from '../base/media-type.ts';
import { tryOr } from '../base/try-or.ts';
import { fileNameOf } from '../url/web-url.ts';

/** How a response's text is to be read. Code carries the language of its fence. */
export type TextKind = { kind: 'html' | 'markdown' | 'plain' } | { kind: 'code'; language: string };

const MARKDOWN_EXTENSION = /^(?:mdx?|markdown|mdown|mkdn?|mdc)$/;
const HTML_TAG_START =
  /^\s*<(?:!--|(?:script|style|iframe|h[1-6]|div|font|table|a|title|meta|link|b|br|p|main|article|section|ul|pre)[\s>/])/i;
/** Types that servers send when they do not know better. */
const VAGUE_TYPE =
  /^(?:|text\/plain|(?:application|binary)\/(?:octet-stream|unknown|x-download|force-download)|unknown\/unknown|\*\/\*|[^/]*)$/;

const LANGUAGES = new Map(
  `json jsonc json5 jsonl geojson:json ipynb:json yaml yml:yaml toml ini cfg:ini xml xsd:xml rss:xml atom:xml wsdl:xml csv tsv
  js mjs:js cjs:js javascript:js ecmascript:js jsx ts typescript:ts tsx css scss py:python python rb:ruby go rs:rust java kt:kotlin
  swift c h:c csrc:c chdr:c cc:cpp cpp hpp:cpp cs:csharp php pl:perl lua sh bash:sh shellscript:sh ps1:powershell sql graphql proto
  tf:hcl diff patch:diff tex rst adoc:asciidoc asciidoc`
    .split(/\s+/)
    .map((entry) => entry.split(':'))
    .map(([name, language]) => [name!, language ?? name!]),
);

const isJson = (text: string): boolean => /^\s*[[{]/.test(text) && tryOr(() => !!JSON.parse(text), false);

const looksLikeMarkdown = (head: string) => /^(?:#{1,6} \S|```|---\r?\n\w+:)|\]\([^\s)]+\)/m.test(head);

/** By the declared type, unless that is vague or the text plainly contradicts it. Undefined for a type that is not text. */
export function textKindOf(text: string, type: string, url: string | undefined): TextKind | undefined {
  const head = text.slice(0, 8192);
  const extension = /\.(\w+)$/.exec(fileNameOf(url))?.[1]!.toLowerCase() ?? '';
  const isMarkdownFile = MARKDOWN_EXTENSION.test(extension);
  if (/^text\/(?:x-)?(?:web-)?(?:markdown|mdx)$/.test(type))
    return { kind: beginsAsHtml(head) && !looksLikeMarkdown(head) ? 'html' : 'markdown' };
  if (beginsAsHtml(head) && !(type === 'text/plain' && LANGUAGES.has(extension))) return { kind: 'html' };
  if (isHtmlType(type)) {
    const hasMarkup = /^\s*</.test(head) || (!isMarkdownFile && /<(?:\/?[a-z][a-z\d]*[\s>/]|!)/i.test(head));
    if (isJson(text)) return { kind: 'code', language: 'json' };
    return { kind: !hasMarkup && (isMarkdownFile || /^(?:#{1,6} \S|```)/m.test(head)) ? 'markdown' : 'html' };
  }

  const isVague = VAGUE_TYPE.test(type);
  if (isMarkdownFile && (isVague || type.startsWith('text/'))) return { kind: 'markdown' };
  const language = (isVague ? undefined : LANGUAGES.get(type.replace(/.*[/+](?:x-)?/, ''))) ?? LANGUAGES.get(extension);
  if (type !== 'text/plain' && isVague && HTML_TAG_START.test(head) && !language) return { kind: 'html' };
  if (language && !(extension === 'php' && isVague && !head.includes('<?'))) return { kind: 'code', language };
  if (/^x?html?$/.test(extension) && HTML_TAG_START.test(head)) return { kind: 'html' };
  if (isJson(text)) return { kind: 'code', language: 'json' };
  if (/^\s*<\?xml/.test(head)) return { kind: 'code', language: 'xml' };
  if (!isVague && !type.startsWith('text/')) return undefined;
  return { kind: looksLikeMarkdown(head) ? 'markdown' : 'plain' };
}
