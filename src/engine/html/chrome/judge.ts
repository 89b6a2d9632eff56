import { declaredAs } from '../gate/declared.ts';
import type { PageIndex } from '../page-index.ts';
import { LONGEST, WRAPPERS } from '../sizes.ts';
import { closest, type Element, find, firstHeading, Holds, squash, textOf, wordSet } from '../tree/element.ts';
import { Trait, traitsOf } from '../tree/traits.ts';
import { BY_CONTENT } from './by-content.ts';
import { BY_NAME } from './by-name.ts';
import { namesCode } from './controls.ts';
import { turnsPages } from './page-turns.ts';
import { type ChromeRules, isIntroduced, isLocalList, type Suspect } from './suspect.ts';
import { areTeasers, isDiscussion } from './trailers.ts';

/** Parts of running content. Their ids name what they document, and their text is never a widget's. */
const RUNNING = wordSet('li dt dd dl tr th tbody thead caption figcaption summary blockquote h1 h2 h3 h4 h5 h6');
const NAMING_TAGS = wordSet('aside header footer form');
/** An element with this much of the scope's text is the content, or a wrapper around it. */
const BULK_OF_PROSE = 0.6;
const NEARLY_ALL = 0.9;
/** A menu with this much of the page's text below the title is what the page is for. */
const INDEX_SHARE = 0.33;

function firstOf(rules: ChromeRules): (suspect: Suspect) => string | undefined {
  const entries = Object.entries(rules);
  return (suspect) => entries.find(([, applies]) => applies(suspect))?.[0];
}
const [byName, byContent] = [firstOf(BY_NAME), firstOf(BY_CONTENT)];

/** An id may name an entry or a section, such as `rating` or `sidebar`. Its text then begins with that word. */
function namedTraits(element: Element): number {
  if (element.tag.includes('-')) return element.traits | traitsOf(element.tag) | traitsOf(element.id);
  const fromId = element.tag === 'p' || element.tag === 'a' ? 0 : traitsOf(element.id);
  const lead = fromId && find(element, (inner) => inner.length > 1 && inner.hasOwnText);
  const name = lead && lead.length < LONGEST.title ? squash(textOf(lead).split(/[\s(]/)[0]!) : '';
  const isSpelled =
    name.length > 2 && squash(element.id).includes(name) && !(fromId & Trait.contents && isLocalList(element));
  return isSpelled ? element.traits : element.traits | fromId;
}

/** Suspects the site's furniture within one part of a page. The gate has the last word. */
export class ChromeJudge {
  constructor(
    readonly page: PageIndex,
    readonly scope: Element,
  ) {}

  /** Why a block may be chrome; undefined when nothing speaks for that. */
  reason(element: Element): string | undefined {
    const { tag, role, length } = element;
    const { page, scope } = this;
    if (page.siteHeaders.has(element)) return 'site header';
    if (element === scope || element.holds & Holds.main) return undefined;
    if (isDiscussion(element, page, scope)) return 'comments';
    if (RUNNING.has(tag)) return undefined;
    const declared = declaredAs(element, page);
    if (declared === 'navigation') return this.#isPageIndex(element) ? undefined : declared;
    if (this.#holdsTitle(element) && (!declared || declared === 'banner')) return undefined;
    if (declared) return namesCode(element) || find(element, namesCode) ? undefined : declared;
    if (areTeasers(element, page, scope)) return 'teasers';
    if (element.codeBlocks || element.prose > Math.max(LONGEST.line, scope.prose * BULK_OF_PROSE)) return undefined;

    const before = element.offset - scope.offset;
    const after = scope.length - before - length;
    const suspect = { element, traits: namedTraits(element), page, scope, before, after };
    const named = suspect.traits || role || NAMING_TAGS.has(tag) ? byName(suspect) : undefined;
    if (named === 'navigation' && isIntroduced(element)) return undefined;
    return named ?? (length && length < scope.length * NEARLY_ALL && tag !== 'td' ? byContent(suspect) : undefined);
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

  /** On an overview page, a list of other pages below the title is all that there is to say. */
  #isPageIndex(element: Element): boolean {
    if (isLocalList(element) || !element.links || closest(element, ({ tag }) => tag === 'aside', WRAPPERS))
      return false;
    const title = firstHeading(this.scope);
    // Without a landmark, only its place at the end of the title's own text tells it from the site's menu.
    const endsText =
      title?.parent === element.parent && element.end === this.scope.length && element.holds & Holds.list;
    if (this.scope === this.page.body && !endsText) return false;
    const name = `${element.attr('aria-label')} ${element.className}`;
    if (!title || title.offset >= element.offset || /pag(?:es|in|er)|prev|next|crumb|side|foot/i.test(name))
      return false;
    const isCard = (link: Element) =>
      link.tag === 'a' && link.holds & Holds.heading && link.length > (firstHeading(link)?.length ?? 0) + LONGEST.word;
    const hasSummaries =
      !!(element.holds & Holds.list) && element.prose > Math.max(element.linkLength, LONGEST.command * element.links);
    const fillsPage = element.links > 1 && element.length > this.scope.length * INDEX_SHARE;
    return (!!find(element, isCard) || hasSummaries || isIntroduced(element) || fillsPage) && !turnsPages(element);
  }
}
