import type { PageIndex } from '../page-index.ts';
import { closest, contains, type Element, findAll, firstHeading, Holds, squash, textOf } from '../tree/element.ts';
import { Trait, traitsOf } from '../tree/traits.ts';
import { isOutOfSight } from '../visibility.ts';

/** The page's title and introduction, where they stand just before the landmark and not in it. */
export function introductionOf(landmark: Element, page: PageIndex): Element[] {
  const [title, other] = page.titles;
  if (!title || other || title.offset >= landmark.offset || closest(title, (outer) => isOutOfSight(outer, page)))
    return [];
  const block = closest(title, ({ parent }) => parent && contains(parent, landmark));
  if (
    !block ||
    block.prose < title.length + 20 ||
    block.linkLength > block.prose ||
    landmark.offset - block.offset - block.length > 100
  )
    return [];
  const isBanner =
    block.tag === 'header' || block.role === 'banner' || block.traits & (Trait.header | Trait.navigation);
  const namesPage = squash(page.title).startsWith(squash(textOf(title)));
  return (isBanner ? namesPage : !(block.holds & Holds.list && block.links > 5)) ? [block] : [];
}

/** Sections with code or a table that follow the landmark, which was closed too early. */
export function sectionsAfter(landmark: Element): Element[] {
  return (landmark.parent?.elements ?? []).filter(
    (sibling) =>
      sibling.offset >= landmark.end &&
      sibling !== landmark &&
      (sibling.codeBlocks ||
        (sibling.holds & Holds.table && sibling.holds & Holds.heading && sibling.linkLength < sibling.prose)) &&
      sibling.tag !== 'aside' &&
      sibling.tag !== 'footer' &&
      !(sibling.traits & (Trait.footer | Trait.comments | Trait.navigation | Trait.widget)) &&
      !/comment/i.test(sibling.id),
  );
}

/** Notes that stand after the content, and that only the raised numbers in it refer to. */
export function notesAfter(roots: Element[], page: PageIndex): Element[] {
  const { end } = roots.at(-1)!;
  const isFirstMark = (sup: Element) => !sup.links && /^[[(]?[1*][\])]?$/.test(textOf(sup));
  const marks = page.raised.filter(isFirstMark);
  if (!marks.some((mark) => mark.offset > roots[0]!.offset && mark.offset < end)) return [];
  const isNotes = (element: Element) =>
    element.holds & Holds.block &&
    element.prose > element.linkLength &&
    ((element.traits | traitsOf(element.id)) & Trait.footnote ||
      /^doc-(?:foot|end)note/.test(element.role) ||
      marks.some((mark) => mark.offset === element.offset && contains(element, mark)) ||
      (element.holds & Holds.list && /^(?:foot|end)?notes$/.test(squash(textOf(firstHeading(element) ?? element)))));
  return findAll(page.body, (element) => element.offset >= end && element.length && isNotes(element));
}

/** The element that the page itself marks as its content: its `main`, or its one `article`. */
export function mainLandmark(page: PageIndex): Element | undefined {
  const isSeen = (element: Element) => !closest(element, (outer) => isOutOfSight(outer, page));
  const [main, ...others] = page.mains.filter(isSeen).sort((a, b) => b.length - a.length);
  if (!main) {
    const isWhole = (article: Element) =>
      article.prose > page.body.prose / 2 &&
      article.codeBlocks === page.body.codeBlocks &&
      // One of a series under a common title, as in a changelog, is only a part.
      (article.holds & Holds.title ||
        !page.articles.some((other) => other !== article && other.parent === article.parent));
    return page.articles.find((article) => isWhole(article) && firstHeading(article) && isSeen(article));
  }
  const rival = others.find(
    (other) => other.prose > main.prose / 4 && !contains(main, other) && !contains(other, main),
  );
  if (rival) return closest(main, (outer) => contains(outer, rival));
  // A landmark around a mere banner, with the text beside it, is misplaced.
  if (main.length < page.body.prose / 10 && !(main.holds & Holds.title) && page.titles.length) return undefined;
  return others.find((inner) => contains(main, inner) && inner.prose > main.prose * 0.7) ?? main;
}
