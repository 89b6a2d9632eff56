import type { PageIndex } from '../../page-index.ts';
import { hasClassFor } from '../../profiles.ts';
import { closest, collapse, type Element, find, Holds, rawText } from '../../tree/element.ts';
import { Trait } from '../../tree/traits.ts';
import type { Piece } from '../inline-flow.ts';
import { type Construct, emit } from '../reader.ts';
import { texOfMathml } from './mathml.ts';

const DELIMITED = /^(?:\\\(([^]*)\\\)|\\\[([^]*)\\\]|\$\$([^]*)\$\$|\$([^$]*)\$|(\\begin\{[^]*\}))$/;

const isNumber = (element: Element) => hasClassFor('equationNumber', element);
const isTexScript = (element: Element) => element.tag === 'script' && /^math\/tex/.test(element.attr('type') ?? '');
const isTexAnnotation = (element: Element) =>
  element.tag === 'annotation' && /tex/i.test(element.attr('encoding') ?? '');

const withTexScript = new WeakMap<Element, boolean>();

function holdsTexScript(parent: Element): boolean {
  if (!withTexScript.has(parent)) withTexScript.set(parent, parent.elements.some(isTexScript));
  return withTexScript.get(parent)!;
}

function texOfMath(math: Element): string {
  const annotation = find(math, isTexAnnotation);
  return (annotation && rawText(annotation)) || math.firstAttr('alttext', 'data-latex') || texOfMathml(math);
}

function formulaOf(element: Element): { tex: string; display: boolean } | undefined {
  const { tag, className } = element;
  if (isTexScript(element))
    return { tex: element.children.join(''), display: element.attr('type')!.includes('display') };
  if (tag === 'math') return { tex: texOfMath(element), display: element.attr('display') === 'block' };
  if (
    tag !== 'mjx-container' &&
    !(element.traits & Trait.math) &&
    !(tag === 'img' && element.parent!.traits & Trait.math)
  )
    return undefined;
  if (element.codeBlocks || (tag === 'code' && !/\bmath-/.test(className))) return undefined;

  const display =
    /display|block|Dsp/.test(className) ||
    /true|block/.test(element.attr('display') ?? '') ||
    (tag !== 'span' && tag !== 'code' && tag !== 'mjx-container' && tag !== 'img');
  const written = (
    tag === 'img' ? (element.attr('alt') ?? '') : element.length < 20_000 ? rawText(element, isNumber) : ''
  ).trim();
  const delimited = DELIMITED.exec(written);
  if (delimited && !/\\[)\]][^]*\\[([]/.test(written)) {
    const number = /[\w.]+/.exec(String(element.elements.find(isNumber)?.children[0] ?? ''))?.[0];
    const tex = delimited.slice(1).find((part) => part !== undefined)!;
    return { tex: number ? `${tex} \\tag{${number}}` : tex, display: !delimited[1] && !delimited[4] };
  }
  if (tag === 'img') {
    const box = closest(element.parent, (outer) => outer.tag === 'div' && outer.traits & Trait.math, 1);
    return written ? { tex: written, display: display || !!box } : undefined;
  }
  if (tag === 'code') return { tex: written, display };

  const isRendering = tag === 'mjx-container' || hasClassFor('formula', element);
  const source = element.firstAttr('data-tex', 'data-latex', 'data-math', 'data-formula');
  if (source) return { tex: source, display };
  if (!isRendering) return undefined;
  const math = find(element, (inner) => inner.tag === 'math');
  if (math) return { tex: texOfMath(math), display: display || math.attr('display') === 'block' };
  // MathJax 4 notes the source on its drawing. Without any, what is drawn is all that there is.
  return { tex: find(element, (inner) => inner.attr('data-latex'))?.attr('data-latex') ?? '', display };
}

function formulaPiece(tex: string, display: boolean): Piece {
  const bare = tex
    .trim()
    .replace(/^\{\\(?:display|text)style\s([^]*)\}$/, '$1')
    .trim();
  // A blank line would end the formula for Markdown, and a comment would swallow the rest of a joined line.
  if (display)
    return bare && { type: 'math-block', tex: bare.replace(/\s+/g, (gap) => (/[\r\n]/.test(gap) ? '\n' : gap)) };
  return bare && { type: 'math', tex: collapse(bare.replace(/(?<!\\)%.*\n/g, ' ')).trim() };
}

/** A formula is drawn twice or three times over. Only its TeX is kept. */
export const math: Construct = (element, out, reader) => {
  if (!(element.traits & Trait.math) && !/^(?:math|script|img|mjx-container)$/.test(element.tag)) return false;
  if (hasClassFor('formulaCopy', element) && holdsTexScript(element.parent!)) return true;
  const formula = formulaOf(element);
  if (!formula) return false;
  if (!formula.tex && element.tag !== 'script' && element.tag !== 'math') {
    if (element.holds & Holds.image || !element.children.length) return false;
    reader.warnings.add('A formula has no source in the page, and is left out or flattened.');
    return emit(out, [collapse(rawText(element))]);
  }
  const inHeadingOrLink = formula.display && closest(element.parent, ({ tag }) => /^(?:h\d|a)$/.test(tag), 2);
  const isImageInSentence = element.tag === 'img' && element.parent!.hasOwnText;
  return emit(out, [formulaPiece(formula.tex, formula.display && !inHeadingOrLink && !isImageInSentence)]);
};

const TYPESET_LATER =
  /\\\(([^]{1,2000}?)\\\)|\\\[([^]{1,5000}?)\\\]|\$\$([^$]+)\$\$|(\\begin\{([a-z]+\*?)\}[^]{1,5000}?\\end\{\5\})/g;
const TYPESET_WITH_DOLLARS = new RegExp(`${TYPESET_LATER.source}|\\$(?!\\s)([^$]{1,500})(?<!\\s)\\$(?!\\d)`, 'g');

/** How the page marks the formulas in its text, if it loads MathJax or KaTeX to typeset them. */
export function formulaMarks(page: PageIndex): RegExp | undefined {
  const sources = page.scripts.map((script) => script.attr('src') ?? String(script.children[0] ?? '').slice(0, 2000));
  const typesetters = sources.filter((source) => /mathjax|katex|renderMathInElement/i.test(source));
  if (!typesetters.length) return undefined;
  return typesetters.some((source) => /(["'])\$\1/.test(source)) ? TYPESET_WITH_DOLLARS : TYPESET_LATER;
}

export function readFormulas(text: string, marks: RegExp, out: Piece[]): void {
  let at = 0;
  for (const match of text.matchAll(marks)) {
    const [whole, inline, bracketed, dollars, environment, , single] = match;
    out.push(
      text.slice(at, match.index),
      formulaPiece(inline ?? single ?? bracketed ?? dollars ?? environment!, !(inline ?? single)),
    );
    at = match.index + whole.length;
  }
  out.push(text.slice(at));
}
