import type { PageIndex } from '../page-index.ts';
import { type Element, find, firstHeading, Holds, squash, textOf, wordSet } from '../tree/element.ts';
import { Trait, traitsOf } from '../tree/traits.ts';
import { BY_CONTENT } from './by-content.ts';
import { BY_NAME } from './by-name.ts';
import { turnsPages } from './page-turns.ts';
import { type ChromeRules, hasSentence, isIntroduced, isLocalList, linkShare, type Suspect } from './suspect.ts';
import { trailerReason } from './trailers.ts';

const CHROME_ROLES = wordSet('contentinfo search dialog alertdialog tooltip menu menubar toolbar doc-pagelist');
/** Parts of running content. Their ids name what they document, and their text is never a widget's. */
const RUNNING = wordSet('li dt dd dl tr th tbody thead caption figcaption summary blockquote h1 h2 h3 h4 h5 h6');
const NAMING_TAGS = wordSet('aside header footer form');

function firstOf(rules: ChromeRules): (suspect: Suspect) => string | undefined {
  const entries = Object.entries(rules);
  return (suspect) => entries.find(([, applies]) => applies(suspect))?.[0];
}
const [byName, byContent] = [firstOf(BY_NAME), firstOf(BY_CONTENT)];

const ENTRY_ID =
  /^(?:param(?:eter)?|opt(?:ion)?|prop(?:erty)?|attr(?:ibute)?|method|func(?:tion)?|field|arg|event|config|setting)s?[-_:]|\w\.\w/i;

/** In a reference, the id of an entry is the name of what it documents, which may be `rating` or `sidebar`. */
function isEntry(element: Element): boolean {
  const lead = find(element, (inner) => inner.length > 1 && inner.hasOwnText);
  const name = lead && lead.length < 40 ? textOf(lead) : '';
  if (/^[a-z][\w$-]+$/.test(name) && squash(element.id).endsWith(squash(name))) return true;
  if (
    ENTRY_ID.test(element.id) ||
    (element.tag === 'table' && linkShare(element) < 0.5 && find(element, ({ tag }) => tag === 'th'))
  )
    return true;
  if (!element.className || linkShare(element) >= 0.5 || element.parent!.children.length >= 2000) return false;
  const isLike = (other: Element) => other !== element && other.id && other.className === element.className;
  return element.parent!.elements.filter(isLike).length > 2;
}

/** The traits of an id count too, unless it only names the entry or the section that it marks. */
function namedTraits(element: Element): number {
  if (element.tag.includes('-')) return element.traits | traitsOf(element.tag) | traitsOf(element.id);
  const fromId = element.tag === 'p' || element.tag === 'a' ? 0 : traitsOf(element.id);
  if (!fromId || isEntry(element)) return element.traits;
  const heading = firstHeading(element);
  const words = (text: string) => squash(text).replace(/\d/g, '');
  const isSpelled =
    heading && words(element.id).includes(words(textOf(heading, ({ links }) => links > 0 && heading.prose > 0)));
  // A section keeps its id when its heading is translated or reworded.
  const isSection =
    heading &&
    heading.offset === element.offset &&
    (element.tag === 'section' || fromId === Trait.overlay || /^sect(?:ion|\d)\b/.test(element.className)) &&
    element.links < 3 &&
    !(element.holds & Holds.control) &&
    !(fromId & (Trait.comments | Trait.contents | Trait.footer));
  return isSpelled || isSection ? element.traits : element.traits | fromId;
}

/** A popover of prose that a button opens, as against a menu or a notice. */
const isExplanation = (popover: Element, page: PageIndex) =>
  page.controllers.has(popover.id) &&
  linkShare(popover) < 0.3 &&
  !(popover.holds & Holds.control) &&
  popover.length > 30;

/** Tells the site's furniture from the page's content, within one part of a page. */
export class ChromeJudge {
  constructor(
    readonly page: PageIndex,
    readonly scope: Element,
  ) {}

  /** Why a block is chrome; undefined when it is not. */
  reason(element: Element): string | undefined {
    const { tag, role, length } = element;
    const { page, scope } = this;
    if (page.siteHeaders.has(element)) return 'site header';
    if (element === scope || element.holds & Holds.main || RUNNING.has(tag)) return undefined;
    if (tag === 'dialog' || tag === 'search' || element.attr('aria-modal')) return 'overlay';
    if (element.attr('popover') !== undefined) return isExplanation(element, page) ? undefined : 'overlay';
    if (role === 'toolbar' && element.codeBlocks) return undefined;
    if (role && (CHROME_ROLES.has(role) || (role === 'banner' && !this.#holdsTitle(element)))) return role;
    if (tag === 'nav' || role === 'navigation' || role === 'doc-toc')
      return this.#isPageIndex(element) || this.#isLeftOpen(element) ? undefined : 'navigation';
    const trailer = trailerReason(element, page, scope);
    if (trailer) return trailer;
    if (element.codeBlocks || element.prose > Math.max(200, scope.prose * 0.6) || this.#holdsTitle(element))
      return undefined;

    const before = element.offset - scope.offset;
    const after = scope.length - before - length;
    const suspect = { element, traits: namedTraits(element), page, scope, before, after };
    const named = suspect.traits || role || NAMING_TAGS.has(tag) ? byName(suspect) : undefined;
    if (named === 'navigation' && isIntroduced(element)) return undefined;
    return named ?? (length && length < scope.length * 0.9 && tag !== 'td' ? byContent(suspect) : undefined);
  }

  #holdsTitle(element: Element): boolean {
    const title = element.holds & Holds.title && find(element, (inner) => inner.headingLevel === 1);
    if (!title || !title.length) return false;
    return (
      this.scope !== this.page.body ||
      this.page.titles.length === 1 ||
      squash(this.page.title).startsWith(squash(textOf(title)))
    );
  }

  /** A menu whose end tag is missing swallows the page. */
  #isLeftOpen(element: Element): boolean {
    return element.prose > this.page.body.prose * 0.8 && linkShare(element) < 0.3 && hasSentence(element);
  }

  /** On an overview page, a list of other pages below the title is all that there is to say. */
  #isPageIndex(element: Element): boolean {
    if (isLocalList(element) || !element.links) return false;
    const title = firstHeading(this.scope);
    // Without a landmark, only its place at the end of the title's own text tells it from the site's menu.
    const endsText =
      title?.parent === element.parent && element.end === this.scope.length && element.holds & Holds.list;
    if (this.scope === this.page.body && !endsText) return false;
    const name = `${element.attr('aria-label')} ${element.className}`;
    if (!title || title.offset >= element.offset || /pag(?:es|in|er)|prev|next|crumb|side|foot/i.test(name))
      return false;
    const hasCards = !!find(
      element,
      (inner) =>
        inner.tag === 'a' && inner.holds & Holds.heading && inner.length > (firstHeading(inner)?.length ?? 0) + 20,
    );
    const hasSummaries =
      !!(element.holds & Holds.list) && element.prose > Math.max(element.linkLength, 30 * element.links);
    const fillsPage = element.links > 1 && element.length > this.scope.length / 3;
    return (hasCards || hasSummaries || isIntroduced(element) || fillsPage) && !turnsPages(element);
  }
}
