import type { PageLink } from '../../model/converted-page.ts';
import { hasActingMarkup } from '../../url/acting-markup.ts';
import { nameOfParameter, parametersIn } from '../../url/identity.ts';
import type { PageIndex } from '../page-index.ts';
import { collapse, type Element, find, textOf } from '../tree/element.ts';
import { controlOf } from './controls.ts';
import { isSearchForm } from './signals.ts';

const LONGEST_TEXT = 100;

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
    const control = controlOf(element, kind === 'content');
    if (!link) links.set(url, (link = { url, text: '', kind, ...(control && { control }) }));
    else if (kind === 'frame') link.kind = kind;
    if (control === 'nofollow') link.control = control;
    else if (!control && link.control === 'button') delete link.control;
    link.text ||= nameOf(element);
    if (element.attributes.length > 1 && hasActingMarkup(element.attributes)) link.acts = true;
    if (isSearch(url)) link.searches = true;
  }
  return [...links.values()];
}
