import type { Block } from '../../markdown/content.ts';
import type { ConvertOptions, Strategy } from '../../model/converted-page.ts';
import { ChromeJudge } from '../chrome/judge.ts';
import { withoutIdleRules } from '../chrome/leftovers.ts';
import { Pruner, type Rules } from '../chrome/pruner.ts';
import { Gate } from '../gate/gate.ts';
import type { PageIndex } from '../page-index.ts';
import { ContentReader } from '../read-content.ts';
import { closest, contains, type Element, findAll, Holds } from '../tree/element.ts';
import { matcher } from '../tree/select.ts';
import { applyProfile } from './apply-profile.ts';
import { narrowByDensity } from './density.ts';
import { isDeclaredPost, isDeclaredThread } from './json-ld.ts';
import { introductionOf, mainLandmark, notesAfter, sectionsAfter } from './landmarks.ts';
import { withLikeSiblings } from './like-siblings.ts';
import { locateArticle } from './readability.ts';

export interface Extraction {
  blocks: Block[];
  strategy: Strategy;
  reader: ContentReader;
}

/** Roots that a profile or the user has named are vouched for, as a landmark is. */
const gateOf = (page: PageIndex, roots: Element[]) =>
  new Gate(page, closest(roots[0], (outer) => contains(outer, roots.at(-1)!)) ?? page.body);

/** Reads the given elements as content. */
export function extractFrom(
  page: PageIndex,
  roots: Element[],
  strategy: Strategy,
  options: ConvertOptions,
  { gate = gateOf(page, roots), ...rules }: Rules & { gate?: Gate } = {},
): Extraction {
  const reader = new ContentReader(page, {
    pruner: new Pruner(gate, options.raw ? {} : rules),
    includeLinks: options.includeLinks ?? true,
    trace: !!options.trace,
    chosen: strategy === 'selector',
  });
  return { blocks: withoutIdleRules(reader.readAll(roots)), strategy, reader };
}

/** Prose without landmarks and without the marks of a manual is what Readability was made for. */
const looksLikeArticle = (roots: Element[]) =>
  roots.every(({ codeBlocks }) => !codeBlocks) && roots.some((root) => root.prose > 500 && root.holds & Holds.block);

/** A single root is judged by itself, and several within what is around them. */
const judgeOf = (page: PageIndex, roots: Element[], around = page.body) =>
  new ChromeJudge(page, roots.length === 1 ? roots[0]! : around);

function extractFound(page: PageIndex, options: ConvertOptions): Extraction {
  const profile = options.profiles === false ? undefined : applyProfile(page, options.wiki?.profile);
  const chrome = profile?.chrome;
  // What a wiki gives as a page's content is its authors' own, however much of it looks like furniture.
  if (options.wiki && profile && (profile.roots.length || !page.title)) {
    const roots = page.title ? profile.roots : [page.body];
    return extractFrom(page, roots, `profile:${profile.name}`, options, { controls: true, chrome });
  }
  if (profile?.roots.length) {
    const roots = withLikeSiblings(profile.roots);
    return extractFrom(page, roots, `profile:${profile.name}`, options, { judge: judgeOf(page, roots), chrome });
  }
  const landmark = mainLandmark(page);
  const scope = landmark ?? page.body;
  const gate = new Gate(page, scope);
  const narrowed = narrowByDensity(gate);
  const roots = withLikeSiblings(
    landmark ? [...introductionOf(landmark, page), ...narrowed, ...sectionsAfter(landmark)] : narrowed,
  );
  roots.push(...notesAfter(roots, page));
  const pruning = { judge: judgeOf(page, roots, scope), chrome, gate };
  if (profile) return extractFrom(page, roots, `profile:${profile.name}`, options, pruning);
  const isPost = isDeclaredPost(page) && !isDeclaredThread(page);
  const article = (isPost || (!landmark && looksLikeArticle(roots))) && locateArticle(roots, isPost, gate);
  if (article) return extractFrom(page, withLikeSiblings(article), 'readability', options, pruning);
  return extractFrom(page, roots, landmark ? 'landmarks' : 'density', options, pruning);
}

/** The content by the user's selector, a profile, landmarks, link density or Readability: the first that serves. */
export function extractContent(page: PageIndex, options: ConvertOptions): Extraction {
  if (!options.selector) return extractFound(page, options);
  const matches = matcher(options.selector);
  const roots =
    matches(page.body) || matches(page.body.parent ?? page.body) ? [page.body] : findAll(page.body, matches);
  const chosen = extractFrom(page, roots, 'selector', options, { judge: judgeOf(page, roots) });
  if (chosen.blocks.length) return chosen;
  // What the user chose may be nothing but what we take for chrome, such as a menu.
  const whole = extractFrom(page, roots, 'selector', options);
  if (whole.blocks.length) return whole;
  const found = extractFound(page, options);
  const fault = roots.length ? 'matches only empty elements' : 'matches nothing';
  found.reader.warnings.add(
    `The selector ${JSON.stringify(options.selector)} ${fault}, so the content was found without it.`,
  );
  return found;
}
