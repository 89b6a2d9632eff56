import { tryOr } from '../../base/try-or.ts';
import type { PageIndex } from '../page-index.ts';
import { find } from '../tree/element.ts';

type Thing = Record<string, unknown>;

const DEEPEST_THING = 6;

function thingsIn(value: unknown, depth = 0): Thing[] {
  if (!value || typeof value !== 'object' || depth > DEEPEST_THING) return [];
  if (Array.isArray(value)) return value.flatMap((one) => thingsIn(one, depth + 1));
  const thing = value as Thing;
  return [thing, ...thingsIn([thing['@graph'], thing.mainEntity, thing.step, thing.itemListElement], depth + 1)];
}

function thingsOf(page: PageIndex): Thing[] {
  const scripts = page.scripts.filter((script) => script.attr('type')?.includes('ld+json'));
  return scripts.flatMap((script) => tryOr(() => thingsIn(JSON.parse(script.children.join(''))), []));
}

const isA = (thing: Thing, types: RegExp) =>
  [thing['@type']].flat().some((type) => typeof type === 'string' && types.test(type));
const stringOf = (value: unknown) => (typeof value === 'string' ? value.trim() : '');
const escapeHtml = (text: string) => text.replace(/&(?!#?\w+;)/g, '&amp;').replaceAll('<', '&lt;');

/** A value may be HTML or plain text with blank lines. */
function asHtml(value: unknown): string {
  const text = stringOf(value);
  if (/<\/(?:p|li|div|h\d|a|strong|code)>|<br\s*\/?>/i.test(text)) return `<div>${text}</div>`;
  const paragraphs = text ? text.split(/\n\s*/) : [];
  return paragraphs.map((paragraph) => `<p>${escapeHtml(paragraph)}</p>`).join('');
}

function htmlOfThing(thing: Thing): string {
  const name = escapeHtml(stringOf(thing.headline) || stringOf(thing.title) || stringOf(thing.name));
  const answer = thingsIn(thing.acceptedAnswer)[0];
  if (answer) return `<h2>${name}</h2>${asHtml(answer.text)}`;
  if (isA(thing, /^HowToStep$/)) return asHtml(thing.text);
  const describes = isA(thing, /Article|Posting|Product|HowTo|Recipe|Event|Course|Report/);
  const body = asHtml(thing.articleBody) || asHtml(thing.text) || (describes ? asHtml(thing.description) : '');
  return body && (name && `<h1>${name}</h1>`) + body;
}

/** What the page's structured data says, as HTML; empty when it carries no text. */
export const htmlOfJsonLd = (page: PageIndex): string => thingsOf(page).map(htmlOfThing).join('');

/** Whether the page calls itself a post or a news story. Documentation often calls itself an "article". */
export const isDeclaredPost = (page: PageIndex): boolean =>
  page.meta.has('article:published_time') ||
  thingsOf(page).some((thing) => isA(thing, /^(?:BlogPosting|NewsArticle)$/));

const THREAD = /(?:DiscussionForumPosting|QAPage|Question)$/;

/** Whether the page calls itself a forum's thread, or a question with its answers. */
export const isDeclaredThread = (page: PageIndex): boolean =>
  thingsOf(page).some((thing) => isA(thing, THREAD)) ||
  !!find(page.body.parent ?? page.body, (element) => THREAD.test(element.attr('itemtype') ?? ''));
