import type { Child } from '../model/page-copy.ts';

const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
/** Their text is not unescaped by a parser. A live page holds the markup of a `noscript` as text. */
const RAW_TEXT = /^(script|style|xmp|noscript|noembed|noframes|iframe)$/;
/** A parser drops the first newline in these. */
const EATS_NEWLINE = /^(pre|textarea|listing)$/;
const TAG_NAME = /^[a-z][^\s/<>]*$/i;
const ATTRIBUTE_NAME = /^[^\s"'/<=>]+$/;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const escape = (text: string) => text.replace(/[&<>"]/g, (character) => ENTITIES[character]!);

function rawText(tag: string, text: string): string {
  const closed = text.replace(new RegExp(`</(?=${tag})`, 'gi'), '<\\/');
  // After "<!--", a "<script" would make the parser skip the end tag.
  return tag === 'script' && closed.includes('<!--') ? closed.replace(/<(?=script)/gi, '\\u003c') : closed;
}

export function serialize(node: Child): string {
  if (typeof node === 'string') return escape(node);
  const { children, foreign } = node;
  const tag = TAG_NAME.test(node.tag) ? node.tag : 'span';
  let html = `<${tag}`;
  for (const [name, value] of Object.entries(node.attributes)) {
    if (ATTRIBUTE_NAME.test(name)) html += ` ${name}="${escape(value)}"`;
  }
  html += EATS_NEWLINE.test(tag) && typeof children[0] === 'string' && /^[\r\n]/.test(children[0]) ? '>\n' : '>';
  if (!foreign && RAW_TEXT.test(tag) && children.every((child) => typeof child === 'string')) {
    html += rawText(tag, children.join(''));
  } else {
    for (const child of children) html += serialize(child);
  }
  return !foreign && VOID.test(tag) ? html : `${html}</${tag}>`;
}
