import { compile, type Options } from 'css-select';
import { UsageError } from '../../base/errors.ts';
import { type Child, Element, rawText } from './element.ts';

const adapter: Options<Child, Element>['adapter'] = {
  isTag: (node) => node instanceof Element,
  getAttributeValue: (element, name) => element.attr(name),
  hasAttrib: (element, name) => element.attr(name) !== undefined,
  getChildren: (node) => (typeof node === 'string' ? [] : node.children),
  getName: (element) => element.tag,
  getParent: (element) => element.parent ?? null,
  getSiblings: (node) => (typeof node !== 'string' && node.parent?.children) || [node],
  getText: (node) => (typeof node === 'string' ? node : rawText(node)),
  removeSubsets: (nodes) => nodes,
};

/** A selector that stops short, as in `a >` or `.`, which the library would complete by itself. */
const UNFINISHED = /(?:^|,)\s*(?:[>+~,]|$)|[>+~<]\s*(?:,|$)|[.#](?![\w\u0080-\uffff-])/;

/** A test for a CSS selector. Browsers' own engines are not used, so that a selector means the same in every runtime. */
export function matcher(selector: string): (element: Element) => boolean {
  const outline = selector.replace(/"[^"]*"|'[^']*'|\\./g, 'x').replace(/\[[^\]]*\]|\(.*\)/g, 'x');
  try {
    if (!UNFINISHED.test(outline)) return compile(selector, { adapter, relativeSelector: false });
  } catch {
    // Reported below.
  }
  throw new UsageError(`${JSON.stringify(selector)} is not a valid CSS selector; expected one such as "main article".`);
}

/** Throws a UsageError when the selector cannot be used. */
export const checkSelector = (selector: string): void => void matcher(selector);
