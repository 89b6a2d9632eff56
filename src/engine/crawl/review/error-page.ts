import { isHtmlType } from '../../base/media-type.ts';
import { isRetitled } from '../../corpus/snapshot-scraper/inherited.ts';
import { textOf, wordsIn, wordsInAddress } from '../../markdown/words.ts';
import { isFile } from '../../model/converted-page.ts';
import type { PageRecord } from '../../model/page.ts';
import { isThin, type PageReply, THIN_WORDS } from '../../read/reply.ts';
import { THRESHOLDS } from './thresholds.ts';

const NOT_FOUND_TITLE =
  /\b404\b|not found|(doesn.t|does not) exist|nicht gefunden|introuvable|no encontrad|não encontrad|non trovat|не найден|見つかりません|未找到|不存在/i;
const ERROR_ADDRESS = /404|not[-_]?found|error/i;
const SPEAKS_TO_VISITOR =
  /you.{0,8} (looking for|requested|tried to)|\bsorry\b|\boops\b|we (could|can).{0,5} find|page (not found|does|could|no longer)/i;
const EXPLAINS = /\b(returns|returned|means|responds|responses?|status|indicates|occurs|endpoints?)\b/i;
const OUTAGE =
  /maintenance|temporarily|unavailable|be (right )?back|try again|went wrong|(server|internal|database|application|unexpected) error|error (occurred|establishing)|bad gateway|too many requests|access denied|^# (error|5\d\d)\b|wartung|fehler|erreur|indisponible|mantenimiento|manuten[çz]|onderhoud|ошибка|недоступ|メンテナンス|エラーが発生|维护|維護|점검/i;

type Shown = { asked: string; page?: { title: string; markdown: string } };

/** A not-found page may echo the address and show a time or a request number, so those are left out. */
function ownWords({ page, asked }: Shown, other: Shown): string {
  const echoes = new Set([asked, other.asked].flatMap(wordsInAddress));
  const isNoise = page!.title === other.page!.title || NOT_FOUND_TITLE.test(page!.title) ? /\d/ : /^\d+$/;
  return wordsIn(textOf(page!))
    .filter((word) => !echoes.has(word) && !isNoise.test(word))
    .join(' ');
}

/** Whether two replies are the same page but for the address that each was asked at. */
export const isSamePage = (a: Shown, b: Shown): boolean => !!a.page && !!b.page && ownWords(a, b) === ownWords(b, a);

/** A short page that tells its visitor that a page is missing. One that explains the 404 status is worded otherwise. */
export const saysNotFound = (reply: PageReply): boolean =>
  isThin(reply) &&
  !isFile(reply.page!) &&
  NOT_FOUND_TITLE.test(reply.page!.title) &&
  SPEAKS_TO_VISITOR.test(textOf(reply.page!)) &&
  !EXPLAINS.test(textOf(reply.page!)) &&
  !ERROR_ADDRESS.test(new URL(reply.asked).pathname);

/** Whether the page's title or address says that it reports an error. */
export const namesError = ({ page, loaded }: PageReply): boolean =>
  NOT_FOUND_TITLE.test(page!.title) || ERROR_ADDRESS.test(new URL(loaded.url).pathname);

export const hasOtherType = (a: { contentType: string }, b: { contentType: string }): boolean =>
  !!a.contentType && !!b.contentType && isHtmlType(a.contentType) !== isHtmlType(b.contentType);

/** A page of some length has shrunk to a few lines, which are of another type, or an apology under another title. */
export function looksLikeOutage(reply: PageReply, previous: PageRecord): boolean {
  const page = reply.page!;
  const { leastTokens, retitled, sameTitle } = THRESHOLDS.shrunk;
  const most = previous.tokens * (isRetitled(page, previous) ? retitled : sameTitle);
  // A page that another tool stored has no size.
  const hasShrunk = previous.tokens ? previous.tokens >= leastTokens && page.tokens < most : isRetitled(page, previous);
  if (!hasShrunk || page.signals.words >= THIN_WORDS) return false;
  return (
    hasOtherType(reply.loaded, previous) ||
    (isThin(reply) && isRetitled(page, previous) && !OUTAGE.test(previous.title) && OUTAGE.test(page.markdown))
  );
}
