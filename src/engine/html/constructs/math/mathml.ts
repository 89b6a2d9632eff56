import { type Element, textOf } from '../../tree/element.ts';

const group = (tex = '') => ([...tex].length === 1 ? tex : `{${tex}}`);

const texOfToken = (token: Element) =>
  textOf(token)
    .replace(/[\u2061-\u2064]/g, ' ')
    .replace(/[{}%#$&]/g, '\\$&');

const ACCENTS = new Map(
  Object.entries({
    hat: '^ˆ\u0302',
    tilde: '~˜\u0303',
    overline: '¯‾―_\u0304',
    vec: '→\u20d7',
    dot: '˙.\u0307',
    ddot: '¨\u0308',
  }).flatMap(([name, signs]) => [...signs].map((sign) => [sign, name] as const)),
);

/** TeX for MathML that carries no source. Symbols stay as the Unicode characters that they are. */
export function texOfMathml(element: Element): string {
  const parts = element.elements.map(texOfMathml);
  const [first = '', second = '', third = ''] = parts;
  switch (element.tag) {
    case 'annotation':
    case 'annotation-xml':
    case 'mphantom':
      return '';
    case 'mtext':
      return textOf(element) && `\\text{${textOf(element)}}`;
    case 'mi':
      if (/^[a-z]{2,}$/i.test(textOf(element))) return `\\mathrm{${textOf(element)}}`;
      return texOfToken(element);
    case 'mspace':
      return ' ';
    case 'mfrac':
      return `\\frac{${first}}{${second}}`;
    case 'msqrt':
      return `\\sqrt{${parts.join('')}}`;
    case 'mroot':
      return `\\sqrt[${second}]{${first}}`;
    case 'mover':
      return ACCENTS.has(second) ? `\\${ACCENTS.get(second)}{${first}}` : `\\overset{${second}}{${first}}`;
    case 'msup':
      return `${group(first)}^${group(second)}`;
    case 'msub':
    case 'munder':
      return `${group(first)}_${group(second)}`;
    case 'msubsup':
    case 'munderover':
      return `${group(first)}_${group(second)}^${group(third)}`;
    case 'mfenced':
      return `${element.attr('open') ?? '('}${parts.join(', ')}${element.attr('close') ?? ')'}`;
    case 'mtable':
      return `\\begin{matrix}${parts.join(' \\\\ ')}\\end{matrix}`;
    case 'mtr':
      return parts.join(' & ');
    default:
      return parts.length ? parts.join('') : texOfToken(element);
  }
}
