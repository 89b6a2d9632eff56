// What follows once a site has shown itself to be a wiki.
import { findLinks } from '../../markdown/scan/links.ts';
import { textOf, wordsIn } from '../../markdown/words.ts';
import { readMarkdown } from '../../model/entry.ts';
import { THIN_WORDS } from '../../read/reply.ts';
import { isOfKind, type Place } from '../../url/kinds.ts';
import { namesAccount } from '../../url/view-words.ts';
import type { Crawl } from '../context.ts';
import { asView } from './doubt.ts';
import { survey } from './survey.ts';

const WORDS_BESIDE_A_LINK = 8;

/** As an index, a list of recent changes or a form is. */
function lacksProse(markdown: string): boolean {
  const words = wordsIn(textOf({ markdown })).filter((word) => !/\d/.test(word));
  return !/^\s*```/m.test(markdown) && words.length < THIN_WORDS + WORDS_BESIDE_A_LINK * findLinks(markdown).length;
}

/** The place in the tree of a page whose address would make a poor file name. An empty one stands for its title. */
function treePathOf({ segments, query }: Place): string[] | undefined {
  if (query.length === 1 && /\p{L}/u.test(query[0]![1]) && !/\d{5}/.test(query[0]![1]))
    return query[0]![1].split(/[/:]/);
  if (query.length || segments.some((segment) => /\d{5}/.test(segment))) return [];
  return segments.some((segment) => segment.includes('+'))
    ? segments.map((name) => name.replaceAll('+', ' '))
    : undefined;
}

/** Each page of a wiki has views of its own. What has none is the wiki's tool: its links count, and it is not stored. */
export async function keepOnlyWikiPages({ frontier, run, admission, store, previous }: Crawl): Promise<void> {
  const { viewKinds = [], scope, isWiki } = run;
  if (!isWiki) return;
  const { all, common } = survey(frontier.all(), scope);
  const withViews = new Set(
    all.flatMap(({ hanging }) => (hanging?.kinds.some((kind) => viewKinds.includes(kind)) ? hanging.page : [])),
  );
  for (const { entry, place, hanging } of all) {
    if (entry.outcome.state !== 'page' || entry.isAttachment) continue;
    const { page } = entry.outcome;
    const isInDoubt =
      viewKinds.length > 1 &&
      !withViews.has(entry.key) &&
      page.strategy !== 'verbatim' &&
      !admission.isSurelyPage(entry) &&
      !common.some((kind) => !viewKinds.includes(kind) && isOfKind(place, kind));
    if (isInDoubt && (hanging || namesAccount(place) || lacksProse(await readMarkdown(page, store.readBlob)))) {
      const own = place.segments.join('/') + place.query.map((pair, at) => (at ? '&' : '?') + pair.join('=')).join('');
      frontier.settle(entry.key, asView(entry, hanging?.kinds[0] ?? own));
    } else if (!run.settings.layout && (!previous.get(entry.key) || previous.get(entry.key)!.treePath)) {
      frontier.settle(entry.key, { state: 'page', page: { ...page, treePath: treePathOf(place) } });
    }
  }
}
