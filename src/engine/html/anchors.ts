import Slugger from 'github-slugger';
import { type Block, type Content, type Heading, visitContent } from '../markdown/content.ts';
import type { Reader } from './constructs/reader.ts';
import { headingsOf, textOfHeading } from './locate/title.ts';
import { closest, type Element, firstHeading, isHeading } from './tree/element.ts';
import { placeFinder } from './places.ts';

/** How much text, such as a version badge, may stand between the start of a section and its heading. */
const LEAD_IN = 60;

/** Finds the slug of the heading that an element stands for: the heading, its parts, its section or an anchor by it. */
function slugFinder(slugs: Map<Heading, string>, reader: Reader): (target: Element) => string | undefined {
  const owners = new Map<Element, string>();
  const starts = new Map<number, string>();
  const ends = new Map<number, string>();
  for (const [heading, slug] of slugs) {
    const element = reader.headings.get(heading);
    if (!element || !slug) continue;
    starts.set(element.offset, slug);
    ends.set(element.end, slug);
    owners.set(element, slug);
    const isSection = (outer: Element) => element.offset - outer.offset < LEAD_IN && firstHeading(outer) === element;
    for (let outer = element.parent; outer && isSection(outer); outer = outer.parent) owners.set(outer, slug);
  }
  return (target) => {
    const owner = owners.has(target) ? target : closest(target, isHeading, 4);
    if (owner) return owners.get(owner);
    const isAnchor = target.length < 3 && (target.tag === 'a' || target.tag === 'span' || target.tag === 'div');
    return isAnchor ? (starts.get(target.end) ?? ends.get(target.offset)) : undefined;
  };
}

/**
 * Maps the page's fragments to the slugs of its headings, and points the links within the page at those. Each other
 * fragment gets the block that it leads to. In a part of the page at `partOf`, links to anything but its own headings
 * lead back to that page.
 */
export function settleAnchors(blocks: Block[], reader: Reader, partOf?: string) {
  const slugger = new Slugger();
  const slugs = new Map(headingsOf(blocks).map((heading) => [heading, slugger.slug(textOfHeading(heading))]));
  const taken = new Set(slugs.values());
  const slugOf = slugFinder(slugs, reader);
  const placeOf = placeFinder(blocks, reader.roots);
  const anchors = new Map<string, string>();
  const places = new Map<string, Content>();
  for (const [id, target] of reader.page.targets) {
    let name = slugOf(target);
    const place = name ? undefined : placeOf(target);
    if (place?.type === 'heading') name = slugs.get(place);
    // A link to a name that a heading has too would lead to whichever comes first.
    else if (place) places.set((name = taken.has(id) ? `${id}-anchor` : id), place);
    if (name && name !== id) anchors.set(id, name);
  }
  visitContent(blocks, (node) => {
    if (node.type !== 'link' || !node.place) return;
    const slug = anchors.get(node.place) ?? anchors.get(`user-content-${node.place}`);
    if (partOf && !taken.has(slug ?? node.place)) node.url = new URL(node.url, partOf).href;
    else if (slug || /^#[/!]/.test(node.url)) node.url = `#${slug ?? node.place}`;
  });
  return { anchors: Object.fromEntries(anchors), places };
}
