import { type Child, type Element, find, findAll } from './element.ts';

const REACT_SWAP = /\$R([CRS])\(\\?"([^"\\]+)\\?",\s*\\?"([^"\\]+)\\?"/g;

/** React marks the placeholder of a streamed part with comments, which the tree does not keep. */
export const markStreamedParts = (html: string): string =>
  html.includes('<!--$?-->')
    ? html.replace(/<!--(\/?)\$[?!]?-->/g, (_all, end) => `<template data-boundary="${end ? -1 : 1}"></template>`)
    : html;

function replace(parent: Element, from: number, to: number, children: Child[]): void {
  parent.children = [...parent.children.slice(0, from), ...children, ...parent.children.slice(to)];
  for (const child of children) if (typeof child !== 'string') child.parent = parent;
}

function placeholderEnd(siblings: Child[], from: number): number {
  for (let at = from, depth = 1; at < siblings.length; at++) {
    const sibling = siblings[at]!;
    if (typeof sibling !== 'string' && (depth += Number(sibling.attr('data-boundary') ?? 0)) === 0) return at;
  }
  return from + 1;
}

function placeStreamedParts(root: Element, html: string): void {
  const byId = new Map<string, Element>();
  find(root, (element) => void (element.id && byId.set(element.id, element)));
  for (const [, kind, first, second] of html.matchAll(REACT_SWAP)) {
    const [slot, part] = (kind === 'S' ? [second!, first!] : [first!, second!]).map((id) => byId.get(id));
    const at = slot?.parent?.children.indexOf(slot) ?? -1;
    if (!part || slot?.tag !== 'template' || at < 0 || find(part, (element) => element === slot)) continue;
    const parent = slot.parent!;
    replace(parent, at, kind === 'S' ? at + 1 : placeholderEnd(parent.children, at), part.children.splice(0));
  }
}

function attachShadowRoots(root: Element): void {
  for (const template of findAll(root, (element) => element.tag === 'template' && element.attr('shadowrootmode'))) {
    const host = template.parent!;
    attachShadowRoots(template);
    let light = host.children.filter((child) => child !== template);
    for (const slot of findAll(template, (element) => element.tag === 'slot')) {
      const fits = (child: Child) =>
        ((typeof child !== 'string' && child.attr('slot')) || '') === (slot.attr('name') ?? '');
      const assigned = light.filter(fits);
      light = light.filter((child) => !fits(child));
      if (assigned.length) replace(slot, 0, Infinity, assigned);
    }
    // Outside its shadow root, a sheet would style the whole page.
    for (const sheet of findAll(template, ({ tag }) => tag === 'style')) sheet.children = [];
    replace(host, 0, Infinity, template.children);
  }
}

/**
 * Puts content where a browser would: the parts that React streams in hidden elements, and declared shadow roots.
 * Says whether the page has any.
 */
export function placeDeferredContent(root: Element, html: string): boolean {
  const [streams, shadows] = [/\$R[CR]\(/.test(html), html.includes('shadowrootmode')];
  if (streams) placeStreamedParts(root, html);
  if (shadows) attachShadowRoots(root);
  return streams || shadows;
}
