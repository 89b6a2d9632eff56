import { substanceOf } from '../gate/substance.ts';
import { closest, type Element } from '../tree/element.ts';
import { hiddenBy } from '../tree/hidden-by.ts';
import { isSameMake } from '../tree/make.ts';

/** A page may have thousands of entries, of only a few makes. */
const distinct = (elements: Element[]) => [
  ...new Map(elements.map((element) => [`${element.tag}.${element.className}`, element])).values(),
];

/**
 * The roots, and each sibling of theirs that is of the same make as one of them, or follows one and is of the same make
 * as its parts. A stray end tag closes a page's container early, and a short entry weighs less than those beside it.
 */
export function withLikeSiblings(roots: Element[]): Element[] {
  const taken = new Set<Element>();
  for (const root of roots) closest(root, (outer) => taken.has(outer) || !taken.add(outer));
  const added = [...new Set(roots.map(({ parent }) => parent))].flatMap((parent) => {
    const others = parent?.elements.filter((other) => other.length && !taken.has(other)) ?? [];
    if (!others.length) return [];
    const own = roots.filter((root) => root.parent === parent);
    const [makes, innerMakes] = [distinct(own), distinct(own.flatMap(({ elements }) => elements))];
    const isLike = (other: Element) =>
      makes.some((root) => isSameMake(root, other)) ||
      (other.offset >= own[0]!.end && innerMakes.some((part) => isSameMake(part, other)));
    return others.filter((other) => isLike(other) && substanceOf(other, hiddenBy).length);
  });
  return added.length ? [...roots, ...added].sort((a, b) => a.offset - b.offset) : roots;
}
