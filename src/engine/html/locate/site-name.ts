import {
  closest,
  collapse,
  contains,
  type Element,
  findAll,
  firstHeading,
  Holds,
  squash,
  textOf,
} from '../tree/element.ts';
import { Trait, traitsOf } from '../tree/traits.ts';

export const TITLE_SEPARATOR = /\s+(?:[|·•»—–-]|::|--)\s+/;

const isBanner = ({ tag, role, traits, id }: Element) =>
  tag === 'header' ||
  tag === 'nav' ||
  role === 'banner' ||
  (tag !== 'body' && (traits | traitsOf(id)) & (Trait.header | Trait.navigation));

const isMenu = ({ links, linkLength, length, holds, codeBlocks, tag, traits, id }: Element) =>
  (tag === 'nav' || tag === 'aside' || (traits | traitsOf(id)) & Trait.navigation) &&
  links > 3 &&
  linkLength > length * 0.6 &&
  !(holds & Holds.main) &&
  !codeBlocks;

/** The last part of the document's title that is not the page's own title. */
export function siteNameIn(documentTitle: string, pageTitle: string): string | undefined {
  const [own, parts] = [squash(pageTitle), collapse(documentTitle).trim().split(TITLE_SEPARATOR)];
  return parts.findLast(
    (part) => squash(part) && !own.includes(squash(part)) && (parts.length > 1 || !squash(part).includes(own)),
  );
}

/** The document's title is this H1 and then another heading, which opens the box that has most of the page's prose. */
function isNamedBeforePage(title: Element, body: Element, documentTitle: string): boolean {
  const [own, whole] = [squash(textOf(title)), squash(documentTitle)];
  if (!own || own === whole || !whole.startsWith(own)) return false;
  const endsSearch = ({ holds, headingLevel }: Element) => !(holds & Holds.heading) || headingLevel;
  const heading = findAll(body, endsSearch).find(
    (inner) => inner.headingLevel && own + squash(textOf(inner)) === whole,
  );
  const box = heading && closest(heading, ({ prose }) => prose > body.prose / 2);
  return !!box && !contains(box, title) && box.offset >= title.end && firstHeading(box) === heading;
}

/**
 * Many themes spend their H1 on the site's name. It shows by standing in a banner, or linking home, while a later
 * heading has the other part of the document's title, or by heading a menu while the page has another H1. Returns each such H1 with its banner.
 */
export function siteNames(body: Element, titles: Element[], documentTitle: string): Map<Element, Element> {
  const parts = documentTitle.split(TITLE_SEPARATOR).map(squash);
  const found = new Map<Element, Element>();
  for (const title of titles.slice(0, 3)) {
    if (isNamedBeforePage(title, body, documentTitle)) {
      found.set(title, title);
      continue;
    }
    const banner =
      closest(title, isBanner, 3) ?? (title.links && !title.localLinks && !title.prose ? title : undefined);
    const menu = closest(title, isMenu, 3);
    if (menu && titles.some((other) => other.length && !contains(menu, other))) {
      found.set(title, menu);
      continue;
    }
    if (
      !banner ||
      banner.holds & Holds.main ||
      banner.codeBlocks ||
      closest(banner, ({ tag }) => tag === 'article' || tag === 'main')
    )
      continue;
    const own = squash(textOf(title));
    const later = findAll(body, (inner) => inner.holds & Holds.heading && inner.headingLevel).filter(
      ({ offset }) => offset >= banner.end,
    );
    const namesPage = (heading: Element) => {
      const text = squash(textOf(heading));
      if (text && [own + text, text + own].includes(squash(documentTitle)) && title.links) return true;
      // A chapter's number may be worded one way in the title and another in the heading.
      const unnumbered = parts[0]!.replace(/^\d+/, '');
      if (title.links && !parts.includes(own) && unnumbered.length > 5 && text.endsWith(unnumbered)) return true;
      return (
        text && text !== own && parts.includes(text) && (parts[0] === text || heading.tag === 'h1' || own === parts[0])
      );
    };
    if (
      later.slice(0, 20).some(namesPage) &&
      (parts[0] !== own || title.links || later.some(({ tag }) => tag === 'h1'))
    )
      found.set(title, banner);
  }
  return found;
}
