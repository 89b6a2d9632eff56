import { countWords } from '../../markdown/tokens.ts';
import type { PageLink } from '../../model/converted-page.ts';
import { Look } from '../../model/looks.ts';
import { nameOfParameter, parametersIn } from '../../url/identity.ts';
import type { PageIndex } from '../page-index.ts';
import { collapse, type Element, find, textOf } from '../tree/element.ts';
import { isSearchForm } from './signals.ts';

const LONGEST_TEXT = 100;
const ACTING =
  /^(?:data-(?:turbo-|ajax-)?(?:method|confirm)|(?:data-)?hx-(?:post|put|patch|delete|confirm)|up-(?:method|confirm)|ic-(?:post-to|delete-from))$/;

const acts = (link: Element) =>
  link.attributes.some(
    ({ name, value }) =>
      (ACTING.test(name) && !/^get$/i.test(value)) ||
      (name === 'onclick' && /\bconfirm\s*\(|\.submit\s*\(/.test(value)),
  );

const BUTTON_CLASS = /(?:^|[\s_-])(?:btn|button)|[a-z](?:Btn|Button)/i;
/** A longer label is a card's. */
const MOST_WORDS_OF_BUTTON = 5;

function controlOf(link: Element): PageLink['control'] {
  const rel = link.attr('rel') ?? '';
  if (/\bnofollow\b/i.test(rel)) return 'nofollow';
  const wrapped = link.children.filter((child) => typeof child !== 'string');
  const isButton = ({ tag, role, className }: Element) =>
    tag === 'button' || role === 'button' || BUTTON_CLASS.test(className);
  const isDrawn =
    link.looks & Look.button && link.parent?.tag !== 'li' && countWords(textOf(link)) <= MOST_WORDS_OF_BUTTON;
  const isOne = isDrawn || isButton(link) || wrapped.some(isButton) || link.parent?.tag === 'button';
  return isOne && !/\b(?:next|prev)\b/i.test(rel) ? 'button' : undefined;
}

function nameOf(link: Element): string {
  const named = () =>
    link.firstAttr('aria-label', 'title', 'alt', 'name') ?? find(link, (inner) => inner.attr('alt'))?.attr('alt') ?? '';
  const text = textOf(link) || collapse(named()).trim();
  return text.length > LONGEST_TEXT ? text.slice(0, LONGEST_TEXT).replace(/[\ud800-\udbff]$/, '') : text;
}

/** Makes a test for the addresses that the page's search forms ask for: a form's action, with its field or named for it. */
function searchTest(page: PageIndex): (url: string) => boolean {
  const forms = page.controls.flatMap((form) => {
    const action =
      form.tag === 'form' &&
      isSearchForm(form) &&
      // Without an action a script takes the query, and the page's own address may use that field's name.
      form.attr('action') &&
      page.addresses.resolve(form.attr('action')!)?.url.split(/[?#]/)[0];
    const field =
      action && find(form, (input) => input.tag === 'input' && /^(?:text|search)$/.test(input.attr('type') ?? 'text'));
    return field ? [{ action, field: field.attr('name') }] : [];
  });
  return (url) =>
    forms.some(({ action, field }) =>
      url === action
        ? /search[^/]*\/?$/i.test(action)
        : url.startsWith(`${action}?`) && parametersIn(url).some((pair) => nameOfParameter(pair) === field),
    );
}

/** Every web address that the page leads to, other than places on the page itself. */
export function pageLinks(page: PageIndex, inContent: ReadonlySet<Element>): PageLink[] {
  const links = new Map<string, PageLink>();
  const isSearch = searchTest(page);
  for (const [element, { url, local }] of page.links) {
    if (local !== undefined || !/^https?:\/\//.test(url)) continue;
    let link = links.get(url);
    const kind = element.tag.endsWith('frame') ? 'frame' : inContent.has(element) ? 'content' : 'navigation';
    const control = !link || link.control ? controlOf(element) : undefined;
    if (!link) links.set(url, (link = { url, text: '', kind, ...(control && { control }) }));
    else if (kind === 'frame') link.kind = kind;
    if (link.control && !control) delete link.control;
    link.text ||= nameOf(element);
    if (element.attributes.length > 1 && acts(element)) link.acts = true;
    if (isSearch(url)) link.searches = true;
  }
  return [...links.values()];
}
