// What the browser's computed style says of an element's meaning, for a converter that cannot read linked sheets.
import { isDrawnAsButton, Look, signOf, stylingOf } from '../model/looks.ts';
import { styleOf } from './live-page.ts';

const INHERITED = ['font-family', 'white-space'];
const OWN = ['text-decoration-line', 'display'];
const OF_INLINE = ['margin-left', 'margin-right'];
const OF_CODE = ['user-select', 'background-color', 'color', 'opacity'];
/** Tags that do not say whether they stand in a line or by themselves. */
const INLINE = /^(?:span|a|code|small|strong|b|em|i|label|time|var|\w+-.*)$/;
/** What each tag looks like without a sheet, which the converter knows. */
const USUAL: Record<string, number | undefined> = {
  pre: Look.monospace | Look.keepsSpaces | Look.keepsLines | Look.unwrapped,
  ...Object.fromEntries(['code', 'tt', 'kbd', 'samp'].map((tag) => [tag, Look.monospace])),
};

const read = (style: CSSStyleDeclaration, properties: string[]) =>
  properties.reduce((looks, name) => looks | stylingOf(name, style.getPropertyValue(name).toLowerCase())!.given, 0);

/** A sheet may draw a tick in it. */
export const isBlankInCell = (element: Element): boolean => !element.hasChildNodes() && !!element.closest('td');

/** Elements of one tag and classes, within parents of one kind. Nearly always they are styled alike. */
export interface Kind {
  inherited: number;
  isPlain: boolean;
  inner: Map<string, Kind>;
}

export const rootKind = (): Kind => ({ inherited: 0, isPlain: true, inner: new Map() });

function kindName(tag: string, attributes: Record<string, string>): string {
  let name = tag;
  for (const key in attributes) {
    const isState = key.startsWith('data-') && /^[a-z+-]{0,12}$/.test(attributes[key]!);
    if (key === 'class' || key === 'style' || isState) name += ` ${key}=${attributes[key]}`;
  }
  return name;
}

/**
 * The looks that an element does not get from its parent or its tag, and its kind. Reading a computed style is slow, so
 * a kind whose first element has none is not read again.
 */
export function computedLooks(element: Element, attributes: Record<string, string>, outer: Kind): [number, Kind] {
  const tag = element.localName;
  const name = kindName(tag, attributes);
  const known = outer.inner.get(name);
  const style = known?.isPlain ? undefined : styleOf(element);
  if (!style) return [0, known ?? outer];

  const inherited = read(style, INHERITED);
  const isInCode = outer.inherited & Look.monospace;
  let looks = (inherited & ~outer.inherited & ~(USUAL[tag] ?? 0)) | (read(style, OWN) & ~Look.hidden);
  if (INLINE.test(tag)) looks |= read(style, OF_INLINE);
  else looks &= ~Look.block;
  if (
    tag === 'a' &&
    isDrawnAsButton((property) => style.getPropertyValue(property === 'background' ? 'background-color' : property))
  )
    looks |= Look.button;
  if (isInCode) looks |= read(style, OF_CODE);
  if (isInCode || isBlankInCell(element))
    looks |= signOf(element.ownerDocument.defaultView!.getComputedStyle(element, '::before').content);
  const kind = known ?? { inherited, isPlain: !looks, inner: new Map() };
  outer.inner.set(name, kind);
  return [looks, kind];
}
