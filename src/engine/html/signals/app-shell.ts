import { type Block, textOfContent, visitContent } from '../../markdown/content.ts';
import { countWords } from '../../markdown/tokens.ts';
import type { PageIndex } from '../page-index.ts';
import { closest, type Element, find, Holds, textOf } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';
import { isOutOfSight } from '../visibility.ts';

const PLACEHOLDER =
  /^\W*(?:(?:loading|please wait|one moment|just a moment|initiali[sz]ing|fetching|chargement|cargando|carregando|caricamento|wird geladen|lädt|загрузка)(?:(?:[ ,]+\p{L}+){1,5}(?=\s*(?:$|…|\.\.)))?|(?:正在)?加载中?|読み込み中|로딩 ?중)[\s.…!]*$/iu;
const ASKS_FOR_SCRIPTS =
  /(?:enable|turn on|requires?|needs?|without|activate)\b[^.]{0,30}\bjavascript|javascript\b[^.]{0,30}\b(?:required|disabled|enabled|turned off)/i;
const MOUNT_POINT =
  /^(?:_*(?:root|app|next|nuxt|gatsby|docusaurus|svelte)|(?:react|vue|ng|elm|q)[-_]?(?:root|app)|(?:app|docs?|main|page)[-_]?(?:root|container|content|view)|application|mount|outlet|view|content|main|docs?|swagger-ui|redoc(?:-container)?)$/i;
/** With more prose than this, a page has something to say as it is. */
export const SHELL_WORDS = 40;
const WORDY_SHELL_WORDS = 150;

/** Whether a script element holds code, and not data. */
export const runs = (script: Element) =>
  /^(?:|module|(?:text|application)\/(?:java|ecma)script)$/i.test(script.attr('type')?.trim() ?? '');

export const isPlaceholder = (block: Block): boolean => {
  const text = block.type === 'paragraph' || block.type === 'heading' ? textOfContent(block.children) : '';
  return (
    text.length < 300 &&
    ((PLACEHOLDER.test(text) && (block.type === 'paragraph' || /[.…]$/.test(text))) || ASKS_FOR_SCRIPTS.test(text))
  );
};

/** Words outside links, headings and placeholders. */
function proseWords(blocks: Block[]): number {
  let words = 0;
  visitContent(
    blocks,
    (node) => {
      if (words > WORDY_SHELL_WORDS) return;
      if (node.type === 'code-block') words += countWords(node.text);
      if ((node.type === 'paragraph' && !isPlaceholder(node)) || node.type === 'cell')
        words += countWords(
          textOfContent(node.children.filter((child) => typeof child === 'string' || child.type !== 'link')),
        );
    },
    'blocks',
  );
  return words;
}

export const isChromeBox = ({ tag, role, traits }: Element) =>
  /^(?:nav|header|footer|aside|dialog)$/.test(tag) ||
  /^(?:navigation|search|banner|contentinfo|complementary|dialog)$/.test(role) ||
  (tag !== 'body' && tag !== 'html' && traits & (Trait.navigation | Trait.footer) && !(traits & Trait.content));

/** How surely an element waits for the page's content: 2 where content must go, 1 where it may. */
function vacancy(element: Element, page: PageIndex): number {
  if (element.holds & (Holds.image | Holds.list) || element.codeBlocks || closest(element, isChromeBox)) return 0;
  const isLoading = element.length
    ? !(element.holds & Holds.heading) && PLACEHOLDER.test(textOf(element))
    : element.traits & Trait.loading || element.attr('aria-busy') === 'true';
  if ((element.length && !isLoading) || isOutOfSight(element, page)) return 0;
  if (element.holds & Holds.main || element.tag === 'article' || MOUNT_POINT.test(element.id)) return 2;
  // Beside a landmark that has its text, an empty element waits for a widget.
  if (page.mains.some(({ length }) => length) && !closest(element, (outer) => page.mains.includes(outer))) return 0;
  if (element.tag.includes('-'))
    return /icon|search|theme|toggle|button|announcer|banner|consent|analytics|feedback|copy/.test(element.tag) ? 0 : 1;
  const isBound = element.attributes.some(({ name }) =>
    /^(?:(?:data-)?(?:ng|ui)-view|data-reactroot|data-v-app|data-spec-url|hx-get)$/.test(name),
  );
  return isLoading || isBound || /content$/i.test(element.id) || MOUNT_POINT.test(element.className) ? 1 : 0;
}

/** Whether scripts, custom elements or frames have yet to supply the content. */
export function needsRendering(blocks: Block[], page: PageIndex): boolean {
  const words = proseWords(blocks);
  if (words > WORDY_SHELL_WORDS) return false;
  const isContentFrame = (frame: Element) =>
    frame.tag.endsWith('frame') &&
    !/youtu|vimeo|googletagmanager|\/embed\//.test(frame.attr('src') ?? '') &&
    !isOutOfSight(frame, page) &&
    frame.firstAttr('src', 'srcdoc', 'data-src') &&
    !closest(frame, ({ tag }) => tag === 'noscript');
  if (words < SHELL_WORDS / 2 && find(page.body, isContentFrame)) return true;

  const vacant = (level: number) => page.vacancies.some((element) => vacancy(element, page) >= level);
  if (!page.scripts.some(runs) && !page.body.attr('onload'))
    return !blocks.length && page.vacancies.some(({ tag }) => tag.includes('-'));
  if (blocks.every((block) => block.type === 'heading' && PLACEHOLDER.test(textOfContent(block.children)))) return true;
  if (page.body.codeBlocks) return false;
  if (words < SHELL_WORDS && (blocks.some(isPlaceholder) || (words < SHELL_WORDS / 2 && vacant(1)))) return true;
  // A page with a heading and text of its own has its content, even if a script adds to it.
  const speaks = words >= SHELL_WORDS / 2 && blocks.some(({ type }) => type === 'heading');
  return !speaks && vacant(2);
}
