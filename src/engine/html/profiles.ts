import type { PageIndex } from './page-index.ts';
import { type Element, findAll, Holds, textOf } from './tree/element.ts';
import { matcher } from './tree/select.ts';
import { Trait } from './tree/traits.ts';

/** What the general rules cannot know about one generator's pages. All but `name` and `generator` are CSS selectors. */
interface Profile {
  name: string;
  /** Matched against the `generator` meta tag. */
  generator?: RegExp;
  /** For a generator that does not name itself: an id that only its pages have. */
  id?: string;
  /** Without it, or when nothing matches, the general rules find the content. */
  content?: string;
  /** What the general rules would take for content. */
  chrome?: string;
  /** The page's title, where it is not a heading. */
  title?: string;
  signatures?: string;
}

const PROFILES: Profile[] = [
  {
    name: 'doxygen',
    generator: /^doxygen/i,
    content: 'div.contents',
    title: '.headertitle .title',
    chrome: '.dynheader, .center > .legend, .levels, .arrow, .icona',
  },
  {
    name: 'haddock',
    id: 'module-header',
    content: '#content',
    title: '#module-header > .caption',
    signatures: 'p.src',
    chrome: '#synopsis, #module-header > .caption, .src > a.link',
  },
  { name: 'rustdoc', generator: /^rustdoc/, chrome: '.out-of-band, .sub-heading, rustdoc-toolbar, a.tooltip' },
  {
    name: 'mediawiki',
    generator: /^mediawiki/i,
    content: '#firstHeading, #mw-content-text',
    chrome: '.mw-editsection, .mw-jump-link, .mw-cite-backlink, .printfooter',
  },
  { name: 'mkdocs', generator: /^mkdocs/, chrome: '.md-source-file, .md-content__button, .md-tags' },
];

interface ProfileMatch {
  name: string;
  roots: Element[];
  chrome: ReadonlySet<Element>;
}

const matchers = new Map<string, (element: Element) => boolean>();

function select(root: Element, selector: string | undefined): Element[] {
  if (!selector) return [];
  if (!matchers.has(selector)) matchers.set(selector, matcher(selector));
  return findAll(root, matchers.get(selector)!);
}

/** Finds the page's profile, and marks the title and the signatures that it names. */
export function applyProfile(page: PageIndex): ProfileMatch | undefined {
  const generator = page.meta.get('generator') ?? '';
  const profile = PROFILES.find((one) => one.generator?.test(generator) || (one.id && page.targets.has(one.id)));
  if (!profile) return undefined;
  const { body } = page;
  for (const signature of select(body, profile.signatures)) signature.traits |= Trait.signature;
  const [title] = select(body, profile.title);
  if (title) page.knownTitle = textOf(title, ({ holds }) => !!(holds & Holds.block));
  const roots = select(body, profile.content).filter(({ length }) => length);
  return { name: profile.name, roots, chrome: new Set(select(body, profile.chrome)) };
}
