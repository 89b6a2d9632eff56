import { type Alert, type Block, textOfContent } from '../../markdown/content.ts';
import { LONGEST } from '../sizes.ts';
import { type Element, find, Holds, squash, textOf, wordSet } from '../tree/element.ts';
import { Trait, wordsOf } from '../tree/traits.ts';
import { labelOf, oneLine, tidy } from './inline-flow.ts';
import { type Construct, emit, type Reader } from './reader.ts';

const KINDS: [Alert, RegExp][] = [
  ['CAUTION', /\b(?:caution|danger|error|critical|destructive|failure)\b/],
  ['WARNING', /\b(?:warning|warn|attention|deprecated)\b/],
  ['IMPORTANT', /\bimportant\b/],
  ['TIP', /\b(?:tip|hint|success)\b/],
  ['NOTE', /\b(?:note|info|information)\b/],
];
const BOXES = wordSet('div aside figure section p blockquote details table dl');
const LONGEST_TITLE = 120;

export const alertNamedIn = (words: string) => KINDS.find(([, pattern]) => pattern.test(words))?.[0];
const kindNamed = (label: string) => (/^\W*\w+\W*$/.test(label) ? alertNamedIn(label.toLowerCase()) : undefined);
/** A box that has only utility classes may still set its colour by a variable, such as `--callout-color: var(--error)`. */
const calloutColour = (element: Element) =>
  /--(?:callout|admonition|alert)[\w-]*:([^;]+)/.exec(element.attr('style') ?? '')?.[1];
const declaredKind = (element: Element) =>
  element.firstAttr(
    'data-callout',
    'data-callout-type',
    'data-admonition',
    'data-panel-type',
    'data-type',
    'data-variant',
    'type',
  ) ??
  calloutColour(element) ??
  '';

function isCallout(element: Element, reader: Reader): boolean {
  const { tag, traits, role } = element;
  if (!element.length || element.holds & (Holds.title | Holds.main)) return false;
  if (tag.includes('-')) return /callout|admonition|alert/.test(tag);
  if (!BOXES.has(tag) || traits & Trait.footnote) return false;
  if (
    role === 'note' ||
    role === 'doc-notice' ||
    role === 'doc-tip' ||
    element.firstAttr('data-callout', 'data-callout-type', 'data-panel-type') ||
    element.attr('data-macro-name') === 'panel' ||
    alertNamedIn(calloutColour(element) ?? '')
  )
    return true;
  if (tag === 'aside' && !traits) return !!alertNamedIn(declaredKind(element));
  // A whole page, or a long section, may carry such a word for another reason.
  return (
    !!(traits & Trait.callout) &&
    (element.length < 3000 || element.length < reader.page.body.length / 3) &&
    (tag !== 'table' || !find(element, (inner) => inner.tag === 'thead'))
  );
}

/** An emoji or a sign in a box of its own, before the words. */
const iconOf = (box: Element) =>
  find(
    box,
    (inner) => inner.offset === box.offset && inner.length && inner.length <= LONGEST.mark && !squash(textOf(inner)),
  );

function titleOf(box: Element): Element | undefined {
  const isTitle = (inner: Element) =>
    inner.traits & Trait.title || /^(?:summary|th|dt)$/.test(inner.tag) || inner.headingLevel;
  const start = iconOf(box)?.end ?? box.offset;
  const title = find(box, (inner) => inner.offset === start && inner.length && inner.end < box.end && isTitle(inner));
  return title && title.length < LONGEST_TITLE && !title.codeBlocks ? title : undefined;
}

/** Takes a leading "Note:" off the text, since the alert says it. */
function takeLeadingLabel(blocks: Block[], expected?: Alert): Alert | undefined {
  const first = blocks[0];
  if (first?.type !== 'paragraph') return undefined;
  const lead = first.children;
  const plain = typeof lead[0] === 'string' && /^(\w+:)( .*)$/.exec(lead[0]);
  if (plain && squash(plain[1]!) === expected?.toLowerCase())
    lead.splice(0, 1, { type: 'strong', children: [plain[1]!] }, plain[2]!);
  const [label, ...rest] = lead;
  if (!label || (typeof label === 'string' ? rest.length : label.type !== 'strong')) return undefined;
  const text = textOfContent([label]);
  const kind = kindNamed(text);
  const following = textOfContent(rest.slice(0, 1));
  const hasColon =
    /[:!.]$/.test(text) ||
    /^ ?[:：]/.test(following) ||
    !rest.length ||
    (typeof rest[0] === 'object' && rest[0].type === 'break');
  if (!kind || !(hasColon || (expected && /^ \p{Lu}/u.test(following))) || (!rest.length && blocks.length < 2))
    return undefined;
  if (squash(text) !== kind.toLowerCase() || (expected && expected !== kind && expected !== 'NOTE'))
    return expected ?? kind;
  if (typeof rest[0] === 'string') rest[0] = rest[0].replace(/^ ?[:：]/, '');
  first.children = tidy(rest);
  if (!first.children.length) blocks.shift();
  return kind;
}

function contentOf(box: Element, reader: Reader): Block[] {
  const [only, other] = box.elements;
  const wrapsTable = !other && only?.tag === 'table' && only.length === box.length;
  const holder = box.tag === 'table' ? box : wrapsTable ? only : undefined;
  const rows = holder?.elements.flatMap((part) => part.elements);
  if (!rows || rows.length > 2) return holder === box ? [] : reader.blocks(box);
  // Older generators lay out the icon and the text with a table.
  return rows
    .flatMap((row) => row.elements)
    .filter((cell) => cell.length && !reader.taken.has(cell))
    .flatMap((cell) => reader.blocks(cell));
}

export const callout: Construct = (element, out, reader) => {
  if (!(element.holds & Holds.block || element.tag.includes('-')) || !isCallout(element, reader)) return false;
  if (element.tag === 'table' && element.elements.flatMap((part) => part.elements).length > 2) return false;
  const title = titleOf(element);
  const name = title ? textOf(title) : '';
  const declared = alertNamedIn(
    wordsOf(`${declaredKind(element)} ${element.className.replace(/\S*[:[]\S*/g, '')} ${element.role}`),
  );
  let alert = kindNamed(name) ?? declared;
  const head: Block[] = [];
  if (title && squash(name) !== (alert ?? 'NOTE').toLowerCase()) emit(head, labelOf(oneLine(reader.blocks(title))));
  const icon = title && iconOf(element);
  for (const part of [title, icon]) if (part) reader.taken.add(part);

  const body = contentOf(element, reader);
  if (!title) alert = takeLeadingLabel(body, alert) ?? alert;
  const children = [...head, ...body];
  const only = children.length === 1 && children[0]!.type === 'quote' ? children[0] : undefined;
  if (only)
    return emit(out, [{ ...only, alert: only.alert && only.alert !== 'NOTE' ? only.alert : (alert ?? 'NOTE') }]);
  return emit(out, children.length ? [{ type: 'quote', alert: alert ?? 'NOTE', children }] : []);
};

export const quotation: Construct = (element, out, reader) => {
  const children = reader.blocks(element);
  // A quotation of nothing but code is an old way to indent it.
  if (children.length === 1 && children[0]!.type === 'code-block') return emit(out, children);
  const [first] = children;
  if (first?.type === 'heading' && kindNamed(textOfContent(first.children)))
    children.splice(0, 1, ...labelOf(first.children));
  const alert = takeLeadingLabel(children);
  return emit(out, children.length ? [{ type: 'quote', alert, children }] : []);
};
