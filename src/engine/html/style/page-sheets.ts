import { LIMITS } from '../../base/limits.ts';
import { UNNAMED_FILE } from '../../url/local-address.ts';
import { type Element, findAll, SILENT_TAGS } from '../tree/element.ts';
import { importsOf, type SheetLink, sheetLink } from './imports.ts';
import { appliesToScreen } from './read-sheet.ts';

const isSheetOrSilent = ({ tag }: Element) =>
  tag === 'link' || tag === 'base' || (tag !== 'head' && SILENT_TAGS.has(tag));

const isInUse = (link: Element) =>
  /^\s*stylesheet\s*$/i.test(link.attr('rel') ?? '') && link.attr('disabled') === undefined && !!link.attr('href');

/** The page's sheets for the screen, in the order of the cascade: the text of each, or the link to it. */
export function sheetsOf(root: Element, url = UNNAMED_FILE): (string | SheetLink)[] {
  const sheets: (string | SheetLink | undefined)[] = [];
  let base = url;
  for (const element of findAll(root, isSheetOrSilent)) {
    const [href = '', media = ''] = [element.attr('href'), element.attr('media')];
    if (element.tag === 'base' && base === url && URL.canParse(href, url)) base = new URL(href, url).href;
    else if (element.tag === 'link' && isInUse(element)) sheets.push(sheetLink(href, media, base, url));
    else if (element.tag === 'style' && appliesToScreen(media)) {
      const css = element.children.join('');
      sheets.push(...importsOf(css, base, url).slice(0, LIMITS.sheets), css);
    }
  }
  let links = 0;
  return sheets.filter(
    (sheet): sheet is string | SheetLink =>
      typeof sheet === 'string' || (!!sheet && appliesToScreen(sheet.media) && ++links <= LIMITS.sheets),
  );
}
