import { html, type TreeAdapter, type TreeAdapterTypeMap } from 'parse5';
import { ExtractionError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { type Attribute, type Child, Element } from './element.ts';
import { parseQuickly } from './quick-tokenizer.ts';

type Nodes = Record<keyof TreeAdapterTypeMap, Element>;

const tooDeep = () =>
  new ExtractionError('too-deep', `The page nests its elements more than ${LIMITS.nesting} deep, which is the limit.`);

const COMMENT = new Element('#comment');

/** The engine's tree holds text as strings. When the parser moves text, it is handed one of these. */
function carrierOf(text: string, parent: Element): Element {
  return Object.assign(new Element('#text'), { children: [text], parent });
}

const unwrap = (node: Element): Child => (node.tag === '#text' ? node.children[0]! : node);

function insertBefore(parent: Element, child: Child, reference: Element): void {
  const at = parent.children.lastIndexOf(reference);
  if (typeof child !== 'string') child.parent = parent;
  else if (typeof parent.children[at - 1] === 'string') return void (parent.children[at - 1] += child);
  parent.children.splice(at, 0, child);
}

/** The part of parse5's adapter that parsing uses when it records no source locations. */
function treeBuilder(onDoubtfulDepth: () => void): Partial<TreeAdapter<Nodes>> {
  const foreign = new Map<Element, html.NS>();
  let mode = html.DOCUMENT_MODE.NO_QUIRKS;
  let open = 0;
  return {
    // Parsing takes quadratic time over very deep nesting, so it ends as soon as the limit is passed.
    onItemPush() {
      if (++open > LIMITS.nesting) throw tooDeep();
      if (open > LIMITS.nesting / 2) onDoubtfulDepth();
    },
    onItemPop(element, above) {
      open--;
      // Misnested tags can make a tree deeper than the elements that were ever open at once.
      if (element.parent !== above) onDoubtfulDepth();
    },
    createDocument: () => new Element('#document'),
    createDocumentFragment: () => new Element('#fragment'),
    createCommentNode: () => COMMENT,
    createElement(tag, namespace, attributes) {
      const element = new Element(tag, attributes);
      if (namespace !== html.NS.HTML) foreign.set(element, namespace);
      return element;
    },
    appendChild: (parent, node) => void (node !== COMMENT && parent.append(unwrap(node))),
    insertText: (parent, text) => parent.append(text),
    insertBefore,
    insertTextBefore: insertBefore,
    detachNode(node) {
      node.parent?.children.splice(node.parent.children.lastIndexOf(unwrap(node)), 1);
      node.parent = undefined;
    },
    adoptAttributes(element, attributes: Attribute[]) {
      element.attributes.push(...attributes.filter(({ name }) => element.attr(name) === undefined));
    },
    getChildNodes: (parent) =>
      parent.children.map((child) => (typeof child === 'string' ? carrierOf(child, parent) : child)),
    getParentNode: (node) => node.parent ?? null,
    getAttrList: (element) => element.attributes,
    getTagName: (element) => element.tag,
    getNamespaceURI: (element) => (foreign.size && foreign.get(element)) || html.NS.HTML,
    getTemplateContent: (template) => template,
    setTemplateContent() {},
    setDocumentType() {},
    getDocumentMode: () => mode,
    setDocumentMode: (_document, found) => void (mode = found),
    getNodeSourceCodeLocation: () => null,
  };
}

const DECLARES_XHTML = /<\?xml |xmlns=["']http:\/\/www\.w3\.org\/1999\/xhtml/;
const SELF_CLOSED =
  /<(a|b|i|em|strong|code|span|script|title|textarea|iframe)((?:\s+(?!href)[\w:-]+=(?:"[^"<]*"|'[^'<]*'))*)\s*\/>/g;

/** XHTML may close any element in its start tag. An HTML parser would let that element swallow what follows. */
const withEndTags = (text: string) =>
  DECLARES_XHTML.test(text.slice(0, 1000)) ? text.replace(SELF_CLOSED, '<$1$2></$1>') : text;

export function checkDepth(element: Element, depth = 1): Element {
  if (depth > LIMITS.nesting) throw tooDeep();
  for (const child of element.children) if (typeof child !== 'string') checkDepth(child, depth + 1);
  return element;
}

/**
 * The page's `html` element, by the HTML standard with scripting off. Browsers use parse5 too: it gives every
 * runtime the same tree, and runs in a worker, which DOMParser does not.
 */
export function parsePage(text: string): Element {
  let isDoubtful = false;
  const options = {
    treeAdapter: treeBuilder(() => (isDoubtful = true)) as TreeAdapter<Nodes>,
    scriptingEnabled: false,
  };
  const root = parseQuickly(withEndTags(text.replace(/^\ufeff/, '')), options).elements[0]!;
  root.parent = undefined;
  return isDoubtful ? checkDepth(root) : root;
}
