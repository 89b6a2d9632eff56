// TeX for Office's equations. Symbols stay as the Unicode characters that they are.
import { getOrCreate } from '../base/maps.ts';
import type { Xml } from './xml.ts';

const ACCENTS: Record<string, string> = {
  '\u0302': 'hat',
  '\u0303': 'tilde',
  '\u0304': 'bar',
  '\u0305': 'bar',
  '\u203e': 'bar',
  '\u0307': 'dot',
  '\u0308': 'ddot',
  '\u20d7': 'vec',
};

const escaped = (text: string) => text.replace(/[{}%#$&_]/g, '\\$&').replace(/[\u200b\u2061-\u2064]/g, '');
const joined = (elements: Xml[], separator: string) => elements.map(texOf).join(separator);

function texOf(element: Xml): string {
  const parts = new Map<string, string>();
  const part = (name: string) => getOrCreate(parts, name, () => joined(element.all(name), ''));
  const script = (sign: string, name: string) => part(name) && `${sign}{${part(name)}}`;
  const scripts = () => script('_', 'sub') + script('^', 'sup');
  const setting = (name: string) => element.value(`${element.name}Pr`, name);
  switch (element.name) {
    case 't':
      return escaped(element.text.replaceAll('\\', '∖'));
    case 'del':
    case 'moveFrom':
      return '';
    case 'f':
      return setting('type') === 'noBar'
        ? `{${part('num')} \\atop ${part('den')}}`
        : `\\frac{${part('num')}}{${part('den')}}`;
    case 'rad':
      return `\\sqrt${part('deg') && `[${part('deg')}]`}{${part('e')}}`;
    case 'sSub':
    case 'sSup':
    case 'sSubSup':
      return part('e').replace(/^.{2,}$/su, '{$&}') + scripts();
    case 'sPre':
      return `{}${scripts()}${part('e')}`;
    case 'nary':
      return `${setting('chr') ?? '∫'}${scripts()} ${part('e')}`;
    case 'd': {
      const inner = joined(element.all('e'), setting('sepChr') ?? '|');
      return escaped(setting('begChr') ?? '(') + inner + escaped(setting('endChr') ?? ')');
    }
    case 'func':
      return `${part('fName')} ${part('e')}`;
    case 'limLow':
      return `\\underset{${part('lim')}}{${part('e')}}`;
    case 'limUpp':
      return `\\overset{${part('lim')}}{${part('e')}}`;
    case 'acc': {
      const sign = setting('chr') ?? '\u0302';
      return `\\${Object.hasOwn(ACCENTS, sign) ? ACCENTS[sign] : `overset{${escaped(sign)}}`}{${part('e')}}`;
    }
    case 'bar':
      return `\\${setting('pos') === 'top' ? 'overline' : 'underline'}{${part('e')}}`;
    case 'm':
      return `\\begin{matrix}${joined(element.all('mr'), ' \\\\ ')}\\end{matrix}`;
    case 'mr':
      return joined(element.all('e'), ' & ');
    case 'eqArr':
      return `\\begin{matrix}${joined(element.all('e'), ' \\\\ ')}\\end{matrix}`;
    default:
      return joined(element.children, '');
  }
}

export const texOfEquation = (equation: Xml): string => texOf(equation).replace(/\s+/g, ' ').trim();
