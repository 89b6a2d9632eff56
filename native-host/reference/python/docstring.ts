// Turns a docstring into Markdown. Most are reStructuredText or close to it, which reads well once its code is fenced.
import { dedented } from '../../../src/engine/markdown/text-layout.ts';
import { fenced } from '../../../src/engine/markdown/write/rules/code.ts';
import { codeSpan } from '../doc-text.ts';

const ESCAPES: Record<string, string> = { '\n': '', n: '\n', t: '\t', '\\': '\\', "'": "'", '"': '"' };

/** The text of a string literal, as Python's `inspect.cleandoc` would give it. */
export function textOfLiteral(literal: string): string {
  const [, prefix = '', , body = ''] = /^(\w*)("""|'''|"|')([^]*)\2$/.exec(literal) ?? [];
  const text = /r/i.test(prefix) ? body : body.replace(/\\([^])/g, (all, sign: string) => ESCAPES[sign] ?? all);
  const [first = '', ...rest] = text.split('\n');
  return `${first.trim()}\n${rest[0]?.trim() === '' ? '\n' : ''}${dedented(rest.join('\n'))}`.trim();
}

const FENCE = /^( *)(`{3,}|~{3,})[^]*?\n *\2[^\n]*$/;
const DOCTEST = /^ *>>>.*(?:\n.*\S.*)*/;
const LITERAL_BLOCK =
  /^( *)(?!\.\. (?!code|sourcecode))(\S.*?)?::[ \t]*([\w+-]*)\n(?: +:[\w-]+:.*\n)*\n((?:\3 +\S.*(?:\n+|$))+)/;
const CODE = new RegExp(`${FENCE.source}|${DOCTEST.source}|${LITERAL_BLOCK.source}`, 'gm');

const asProse = (text: string): string =>
  text
    .replace(/(?::\w+)+:`[~!.]?([^`<]*?)(?: <[^`>]*>)?`/g, (_all, name: string) => codeSpan(name))
    .replace(
      /^( *):(?:param|parameter|arg|keyword) +([^:\n]+):/gm,
      (_all, indent: string, name: string) => `${indent}- ${codeSpan(name.replaceAll('\\', ''))}:`,
    )
    .replace(/^( *):(returns?|rtype|raises? [^:\n]+|type \w+|yields?):/gm, '$1- $2:');

export function docstringAsMarkdown(text: string): string {
  let [markdown, at] = ['', 0];
  for (const match of text.matchAll(CODE)) {
    const [all, , fence, , lead = '', language, block] = match;
    markdown += asProse(text.slice(at, match.index));
    at = match.index + all.length;
    const sentence = lead && !lead.startsWith('.. ') ? `${asProse(lead)}:\n\n` : '';
    // Code that is indented under a label would not be a fence in Markdown.
    const code = fence
      ? dedented(all)
      : block
        ? sentence + fenced(dedented(block), language || 'python')
        : fenced(dedented(all), 'python');
    markdown = `${markdown.trimEnd()}\n\n${code}\n\n`;
    while (text[at] === '\n') at++;
  }
  return (markdown + asProse(text.slice(at))).trim();
}

const DEPRECATION =
  /^(?:\.\. deprecated::|!!! (?:warning|danger) "Deprecated"|Deprecated[.:]|DEPRECATED\b[.:]?)(.*(?:\n+ +\S.*)*)/gm;
/** Sphinx's custom is to set a parameter's name between asterisks. */
const ABOUT_A_PART = /\*\w+\*|\b(parameter|argument|keyword|option|passing)s?\b/i;

/** The reason that a docstring gives for deprecating the whole of what it describes, and not one way of calling it. */
export function deprecationIn(text: string): string | undefined {
  const [reason, another] = [...text.matchAll(DEPRECATION)].map((match) => match[1]!.replace(/\s+/g, ' ').trim());
  if (reason === undefined || another !== undefined || ABOUT_A_PART.test(reason)) return undefined;
  return asProse(reason.replace(/^\d[\w.]*/, 'Since $&.'));
}
