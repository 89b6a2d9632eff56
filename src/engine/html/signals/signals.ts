import { type Block, textOfContent, visitContent } from '../../markdown/content.ts';
import { countWords } from '../../markdown/tokens.ts';
import type { PageSignals } from '../../model/converted-page.ts';
import type { Reader } from '../constructs/reader.ts';
import type { PageIndex } from '../page-index.ts';
import { closest, type Element, find, textOf } from '../tree/element.ts';
import { isOutOfSight } from '../visibility.ts';
import { isChromeBox, runs, SHELL_WORDS } from './app-shell.ts';
import { placeholdersIn } from './placeholders.ts';

/** The count only tells short pages apart, so it stops at the block that passes this. */
const ENOUGH_WORDS = 1000;
const HARMLESS_CONTROL =
  /search|query|filter|copy|clipboard|theme|dark|light|colou?r.?(?:mode|scheme)|menu|toggle|close|expand|collapse/i;

function redirectOf(page: PageIndex, words: number): string | undefined {
  const refresh = /^\s*([\d.]+)\s*[;,\s]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(page.meta.get('refresh') ?? '');
  let target = refresh && Number(refresh[1]) <= (words < SHELL_WORDS ? 60 : 10) ? refresh[2] : undefined;
  if (!target && words < SHELL_WORDS) {
    const code = page.scripts
      .filter(runs)
      .map((script) => script.children.join(''))
      .join('\n');
    const isOnlyJob =
      code.length < 600 &&
      !/\b(?:if|function|addEventListener)\b|=>/.test(
        code.replace(/(?:setTimeout\s*\(|onload\s*=)\s*(?:function\s*\(\)|\(\)\s*=>)/, ''),
      );
    if (isOnlyJob)
      target =
        /\blocation(?:(?:\.href)?\s*=|\.(?:replace|assign)\s*\()\s*["'`]([^"'`$]+)["'`]\s*(?!\s*\+\s*(?!\s*(?:window\.)?location\.))/.exec(
          code,
        )?.[1];
  }
  return webAddress(page, target, false);
}

function webAddress(page: PageIndex, written: string | undefined, mayBeOwn: boolean): string | undefined {
  const address = written ? page.addresses.resolve(written) : undefined;
  return address && /^https?:/.test(address.url) && (mayBeOwn || !page.addresses.isOwn(address))
    ? address.url
    : undefined;
}

const describe = (element: Element) =>
  element.attributes
    .map(({ name, value }) => (/^(?:class|id|role|title|aria-label|type)$/.test(name) ? value : ''))
    .join(' ');

const isQueryField = (field: Element) =>
  field.tag === 'input' && (/^(?:q|s|query|search)$/.test(field.attr('name') ?? '') || field.attr('type') === 'search');

export const isSearchForm = (form: Element): boolean =>
  /search/i.test(describe(form) + form.attr('action')) || !!find(form, isQueryField);

function isForm(control: Element, page: PageIndex): boolean {
  if (control.tag !== 'form' && control.tag !== 'button' && !/^(?:submit|button)$/.test(control.attr('type') ?? ''))
    return false;
  if (
    control.role === 'tab' ||
    control.attr('aria-expanded') ||
    closest(control, (outer) => outer.codeBlocks === 1 && outer.tag !== 'body' && outer.tag !== 'main', 2)
  )
    return false;
  const form = closest(control, ({ tag }) => tag === 'form');
  const isHarmless =
    control.tag !== 'form' &&
    (HARMLESS_CONTROL.test(`${describe(control)} ${textOf(control)}`) ||
      (!control.length && control.tag === 'button' && !form));
  const inNavigation = closest(control, (outer) => isChromeBox(outer) || isOutOfSight(outer, page));
  return !isHarmless && !inNavigation && !(form && isSearchForm(form));
}

const isStatic = ({ scripts, body }: PageIndex): boolean =>
  !scripts.some(runs) && !body.attr('onload') && !find(body, ({ tag }) => /frame$|^(?:object|template)$/.test(tag));

export function signalsOf(blocks: Block[], { page, roots, withoutPanel }: Reader, shell: boolean): PageSignals {
  let codeBlocks = 0;
  visitContent(blocks, ({ type }) => type === 'code-block' && codeBlocks++, 'blocks');
  let words = 0;
  for (const block of blocks) if (words < ENOUGH_WORDS) words += countWords(textOfContent([block]));
  const isPassword = (control: Element) =>
    control.attr('type')?.toLowerCase() === 'password' &&
    !closest(control, ({ tag }) => tag === 'pre' || tag === 'code');
  const redirect = redirectOf(page, words);
  const canonical = webAddress(page, page.meta.get('link:canonical'), true);
  const language = page.body.parent?.attr('lang');
  const placeholders = placeholdersIn(roots, page);
  return {
    needsRendering: shell && !redirect,
    ...(isStatic(page) && { isStatic: true }),
    passwordField: page.controls.some(isPassword),
    form: page.controls.some((control) => isForm(control, page)),
    codeBlocks,
    emptyPanels: withoutPanel.size,
    ...(placeholders.length && { placeholders }),
    words,
    ...(redirect && { redirect }),
    ...(canonical && { canonical }),
    ...(language && { language }),
  };
}
