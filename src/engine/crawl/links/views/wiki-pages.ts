// Once a site has turned out to be a wiki, its tools are told from its pages, and its pages get names from its tree.
import { findLinks } from '../../../markdown/scan/links.ts';
import { phrasesIn, shareIn, textOf, wordsIn } from '../../../markdown/words.ts';
import { isFile } from '../../../model/converted-page.ts';
import { pageOf, readMarkdown } from '../../../model/entry.ts';
import type { PageRecord, ReadBlob } from '../../../model/page.ts';
import { saysNotHere } from '../../../model/problem.ts';
import { THIN_WORDS } from '../../../read/reply.ts';
import { patternOfOne, type UrlParts } from '../../../url/address-patterns.ts';
import { isPlainChild, namesAccount } from '../../../url/view-words.ts';
import type { Crawl } from '../../context.ts';
import { asView } from './doubt.ts';
import { survey } from './survey.ts';

const WORDS_OF_A_NOTE = 25;
const WORDS_BESIDE_A_LINK = 8;
const LEAST_SHARE = 0.9;

/** Whether a page is mostly links or labels, as an index, a list of recent changes or a form is. */
function lacksProse(markdown: string, hasForm: boolean): boolean {
  const words = wordsIn(textOf({ markdown })).filter((word) => !/\d/.test(word));
  return (
    !/^\s*```/m.test(markdown) &&
    words.length < (hasForm ? THIN_WORDS : WORDS_OF_A_NOTE) + WORDS_BESIDE_A_LINK * findLinks(markdown).length
  );
}

/** The place in the tree of a page whose address would make a poor file name. An empty one stands for its title. */
function treePathOf({ segments, query }: UrlParts): string[] | undefined {
  if (query.length === 1 && /\p{L}/u.test(query[0]![1]) && !/\d{5}/.test(query[0]![1]))
    return query[0]![1].split(/[/:]/);
  if (query.length || segments.some((segment) => /\d{5}/.test(segment))) return [];
  return segments.some((segment) => segment.includes('+'))
    ? segments.map((name) => name.replaceAll('+', ' '))
    : undefined;
}

/** The page that a wiki's front address shows. Only its links differ, as they name that page. */
async function pageShownAt(front: PageRecord, pages: PageRecord[], readBlob: ReadBlob) {
  const shown = phrasesIn(await readMarkdown(front, readBlob));
  for (const page of pages.filter(({ title }) => title === front.title))
    if (shareIn(phrasesIn(await readMarkdown(page, readBlob)), shown) > LEAST_SHARE) return page;
  return undefined;
}

/** Each page of a wiki has views of its own. One without any is a tool: its links are followed, and it is not stored. */
export async function keepOnlyWikiPages({ frontier, run, admission, store, previous }: Crawl): Promise<void> {
  const { viewKinds = [], scope, isWiki, settings } = run;
  if (!isWiki) return;
  const { all, common } = survey(frontier.all(), scope);
  const parentPages = new Set(
    all.flatMap(({ parent }) => (parent?.patterns.some((pattern) => viewKinds.includes(pattern)) ? parent.page : [])),
  );
  const hasViews = (page: PageRecord) => parentPages.has(page.key) || !!page.views;
  const pages = all.flatMap(({ entry }) => pageOf(entry) ?? []).filter(hasViews);
  for (const { entry, parts, parent } of all) {
    const { key, outcome } = entry;
    const commonPattern = parent?.patterns.find((pattern) => common.includes(pattern));
    // A wiki links to each page's discussion even where there is none, and its robots.txt often forbids its views.
    const isAbsent =
      outcome.state === 'problem' && (saysNotHere(outcome.problem) || outcome.problem.reason === 'robots');
    if (isAbsent && commonPattern) frontier.settle(key, asView(entry, commonPattern));
    if (outcome.state !== 'page' || entry.isAttachment) continue;
    const { page } = outcome;
    const isInDoubt = !hasViews(page) && !isFile(page) && !commonPattern;
    const shown = isInDoubt && (await pageShownAt(page, pages, store.readBlob));
    const isTool = async () =>
      (parent && !parent.patterns.every(isPlainChild)) ||
      (page.form && namesAccount(parts)) ||
      lacksProse(await readMarkdown(page, store.readBlob), !!page.form);
    if (shown && !parent && !previous.get(key)) frontier.settle(key, { state: 'alias', of: shown.key });
    else if (isInDoubt && !admission.isSurelyPage(entry) && (await isTool()))
      frontier.settle(key, asView(entry, parent?.patterns[0] ?? patternOfOne(parts)));
    else if (!settings.layout && (!previous.get(key) || previous.get(key)!.treePath))
      frontier.amend(key, { treePath: commonPattern ? undefined : treePathOf(parts) });
  }
}
