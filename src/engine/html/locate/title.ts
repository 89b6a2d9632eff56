import { type Block, type Heading, type Inline, textOfContent, visitContent } from '../../markdown/content.ts';
import { controlReason } from '../chrome/controls.ts';
import type { PageIndex } from '../page-index.ts';
import { LONGEST } from '../sizes.ts';
import { collapse, type Element, find, firstHeading, squash, textOf } from '../tree/element.ts';
import { isOutOfSight } from '../visibility.ts';
import { TITLE_SEPARATOR } from './site-name.ts';

const NAMES_A_SITE = /\b(?:docs|documentation|manual|guide|reference|wiki)\b/i;
const LEADING_PART = new RegExp(`^(.+?)(?:${TITLE_SEPARATOR.source}|: )(.+)$`);
/** How many blocks, such as a badge or a picture, may stand above the title. */
const LEAD_IN = 4;

export function headingsOf(blocks: Block[]): Heading[] {
  const headings: Heading[] = [];
  visitContent(blocks, (node) => node.type === 'heading' && headings.push(node), 'blocks');
  return headings;
}

export const textOfHeading = (heading: Heading): string => collapse(textOfContent(heading.children)).trim();

/** What the page calls its site: in its metadata, its banner, or a link near its top that leads up to a home page. */
function namesOfSite(page: PageIndex): string[] {
  const names = [page.meta.get('og:site_name'), page.meta.get('application-name')];
  for (const banner of page.siteHeaders) names.push(textOf(firstHeading(banner) ?? banner));
  for (const [link, { url, local }] of page.links) {
    if (link.offset > LONGEST.line) break;
    const folder = url.replace(/index\.\w+$/, '');
    if (local !== undefined || !folder.endsWith('/') || !(page.url ?? folder).startsWith(folder)) continue;
    names.push(textOf(link) || link.attr('aria-label') || find(link, ({ tag }) => tag === 'img')?.attr('alt'));
  }
  return names.map((name) => squash(name ?? '')).filter(Boolean);
}

/** The document's title without the site's name, which may come first or last. */
export function documentTitle(page: PageIndex): string {
  const shared = collapse(page.meta.get('og:title') ?? '').trim();
  const whole = collapse(page.title).trim() || shared;
  const [, first = '', others = ''] = LEADING_PART.exec(whole) ?? [];
  if (!others) return whole;
  const last = whole.split(TITLE_SEPARATOR).at(-1)!;
  const names = namesOfSite(page);
  const isSite = (part: string) =>
    names.some((name) => squash(part.replace(NAMES_A_SITE, '')) === name || squash(part) === name);
  const isShared = shared && shared !== whole && !isSite(shared);
  if (isShared && (whole.startsWith(shared) || others === shared)) return shared;
  if (isSite(first) && !isSite(last)) return others;
  // Where the first part sounds more like the site than the last, neither can be cut off safely.
  const mayLead = /\b(?:docs|documentation|wiki)$/i.test(first) && !NAMES_A_SITE.test(last) && !isSite(last);
  if (last === whole || mayLead) return whole;
  const rest = whole.slice(0, -last.length);
  const site = squash(page.meta.get('og:site_name') ?? '');
  const endsInSite = site ? squash(last).includes(site) : /[|·•»—–] $/.test(rest) || NAMES_A_SITE.test(last);
  return endsInSite || isSite(last) ? rest.replace(/ \S+ $/, '') : whole;
}

/** The page's own title where it stands outside the content, as in a banner above it. */
function titleOutside(page: PageIndex): string | undefined {
  const isLeftOut = (element: Element) => isOutOfSight(element, page) || !!controlReason(element, page);
  const texts = page.titles.slice(0, 10).map((title) => textOf(title, isLeftOut));
  return texts.find((text) => squash(text) && squash(page.title).startsWith(squash(text)));
}

/** A page without a document title may still call one of its first elements its title. */
function namedTitle(page: PageIndex): string {
  const title = find(
    page.body,
    ({ className, offset, length }) =>
      offset < 500 && length > 0 && length < 150 && /(?:^|\s)(?:page-?)?title(?:\s|$)/i.test(className),
  );
  return title ? textOf(title) : '';
}

function titleAmong(headings: Heading[], blocks: Block[], page: PageIndex, fallback: string): Heading | undefined {
  const ones = headings.filter(({ level }) => level === 1);
  const [wanted, whole] = [squash(fallback), squash(page.title)];
  const textOfUnnumbered = (heading: Heading) =>
    squash(
      textOfHeading(heading).replace(/^[\dA-Z]{1,3}(?:\.\d+)*\.? (?=\D)/, (number) =>
        /[\d.]/.test(number) ? '' : number,
      ),
    );
  const isExact = (heading: Heading) =>
    !!wanted && (squash(textOfHeading(heading)) === wanted || textOfUnnumbered(heading) === wanted);
  const isNear = (heading: Heading) => {
    const text = textOfUnnumbered(heading);
    const agrees =
      !wanted ||
      whole.startsWith(text) ||
      whole.endsWith(text) ||
      text.includes(wanted) ||
      (heading.level === 1 && whole.includes(text));
    return !!text && agrees && blocks.slice(0, LEAD_IN).includes(heading);
  };
  if (page.knownTitle) return headings.slice(0, 1).find(isExact);
  // An H1 that the document's title does not bear out is only a section when it stands far down the page, or is
  // numbered and follows that title.
  const isSection = (one: Heading) => {
    const above = textOfContent(blocks.slice(0, Math.max(0, blocks.indexOf(one))));
    return above.length > 400 || (squash(above) === wanted && /^1\.? /.test(textOfHeading(one)));
  };
  if (ones.length === 1 && (!wanted || whole.includes(textOfUnnumbered(ones[0]!)) || !isSection(ones[0]!)))
    return ones[0];
  const [first] = headings;
  const outranksAll =
    first &&
    blocks[0] === first &&
    headings.length > 1 &&
    headings.every((other) => other === first || other.level > first.level);
  const opening = ones.length ? ones.slice(0, 2) : headings.slice(0, 2);
  return opening.find(isExact) ?? (first && (isNear(first) || outranksAll) ? first : ones.slice(0, 2).find(isNear));
}

const isOnlyLinks = (nodes: Inline[]) =>
  nodes.some((node) => typeof node === 'object' && node.type === 'link') &&
  nodes.every((node) => (typeof node === 'string' ? !squash(node) : node.type === 'link' || node.type === 'break'));

/** Puts the title first. Lines of nothing but links above it are a breadcrumb trail or a logo. */
function raise(title: Heading, blocks: Block[], keepsLinks: boolean): void {
  const at = blocks.indexOf(title);
  if (at < 1 || at > LEAD_IN || blocks.slice(0, at).some(({ type }) => type === 'heading' || type === 'code-block'))
    return;
  const above = blocks
    .slice(0, at)
    .filter(
      (block) => block.type !== 'rule' && (keepsLinks || block.type !== 'paragraph' || !isOnlyLinks(block.children)),
    );
  blocks.splice(0, at + 1, title, ...above);
}

/** Sites choose a heading's tag for its size. Each section goes one level below the one that it is part of. */
function closeGaps(sections: Heading[]): void {
  const open: number[] = [];
  for (const section of sections) {
    while ((open.at(-1) ?? 0) >= section.level) open.pop();
    section.level = Math.min(6, open.push(section.level) + 1);
  }
}

/** Gives the content exactly one H1, and returns its text. Without any title, the content gets none. */
export function settleTitle(blocks: Block[], page: PageIndex, raw = false): string {
  const headings = headingsOf(blocks);
  const fallback = page.knownTitle || titleOutside(page) || documentTitle(page) || namedTitle(page);
  let title = titleAmong(headings, blocks, page, fallback);
  if (!title && fallback) {
    // Some pages set their title as a large paragraph.
    const repeats =
      blocks[0]?.type === 'paragraph' && textOfContent(blocks[0].children) === fallback && blocks.length > 1;
    blocks.splice(0, repeats ? 1 : 0, (title = { type: 'heading', level: 1, children: [fallback] }));
  }
  title ??= headings.find(({ level }) => level === 1);
  if (!title) return '';
  closeGaps(headings.filter((heading) => heading !== title));
  title.level = 1;
  raise(title, blocks, raw);
  return textOfHeading(title);
}
