import { UsageError } from '../../base/errors.ts';
import { webUrlError } from '../../url/web-url.ts';
import { withoutClosingMarks } from '../llms-links.ts';

const INVISIBLE = /[\u200b-\u200d\u2060\ufeff\u00ad]|\p{Bidi_Control}/gu;
const REMARK = /\s(#|\/\/)\s.*/;
/** Ends at a space, a quote, the next Markdown link, or a separator before the next address. */
const ADDRESS = /https?:\/\/(?:(?![,;|]+'?https?:\/\/|\]\()[^\s<>"`“”‘’])*/gi;
const BARE_ADDRESS = /^[\s"'*•\d.)-]*([\w-]+\.)+[a-z]{2,}(:\d+)?(\/\S*|["',;\s]*$)|^\s*\w*(:\/+|\/\/)\S/i;

function addressesIn(line: string): string[] {
  // An address alone on its line is taken as it is, even when it ends in a dot or a bracket.
  const isAlone = (url: string) => url === line.trim() && !/[,;]$/.test(url);
  return (line.match(ADDRESS) ?? []).map((url) => (isAlone(url) ? url : withoutClosingMarks(url)));
}

/**
 * The URLs in a list as people write one: a line each, with bullets, quotes, titles, comments or Markdown links.
 * `ignored` has the numbers of the lines with other text and no URL.
 */
export function parseUrlList(text: string, where: string): { urls: string[]; ignored: number[] } {
  const urls = new Set<string>();
  const ignored: number[] = [];
  text.split(/\r\n?|[\n\u2028\u2029]/).forEach((written, at) => {
    const visible = written.replace(INVISIBLE, '');
    const line = /^\s*(#|\/\/)/.test(visible) ? '' : visible.replace(REMARK, '');
    const found = addressesIn(line);
    for (const url of !found.length && BARE_ADDRESS.test(line) ? [line.trim()] : found) {
      const error = webUrlError(url);
      if (error) throw new UsageError(`${where}, line ${at + 1}: ${error}`);
      urls.add(url);
    }
    if (!found.length && /[\p{L}\p{N}]/u.test(line)) ignored.push(at + 1);
  });
  if (!urls.size) throw new UsageError(`${where} holds no URL. Write one on each line, beginning with https://.`);
  return { urls: [...urls], ignored };
}
