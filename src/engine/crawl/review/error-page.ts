import { isHtmlType } from '../../base/media-type.ts';
import { isInherited } from '../../corpus/changes.ts';
import { textOf, wordsIn, wordsInAddress } from '../../markdown/words.ts';
import { isFile } from '../../model/converted-page.ts';
import type { PageRecord } from '../../model/page.ts';
import { isThin, type PageReply, THIN_WORDS } from '../../read/reply.ts';

const NOT_FOUND_TITLE =
  /\b404\b|not found|(doesn.t|does not) exist|nicht gefunden|introuvable|no encontrad|não encontrad|non trovat|не найден|見つかりません|未找到|不存在/i;
const ERROR_ADDRESS = /404|not[-_]?found|error/i;
const SPEAKS_TO_VISITOR =
  /you.{0,8} (looking for|requested|tried to)|\bsorry\b|\boops\b|we (could|can).{0,5} find|page (not found|does|could|no longer)/i;
const EXPLAINS = /\b(returns|returned|means|responds|responses?|status|indicates|occurs|endpoints?)\b/i;
const OUTAGE =
  /maintenance|temporarily|unavailable|be (right )?back|try again|went wrong|(server|internal|database|application|unexpected) error|error (occurred|establishing)|bad gateway|too many requests|access denied|^# (error|5\d\d)\b|wartung|fehler|erreur|indisponible|mantenimiento|manuten[çz]|onderhoud|ошибка|недоступ|メンテナンス|エラーが発生|维护|維護|점검/i;

const SHORT_PAGE_TOKENS = 50;

/** A not-found page may echo the address and show a time or a request number, so those are left out. */
function ownWords({ page, asked }: PageReply, other: PageReply): string {
  const echoes = new Set([asked, other.asked].flatMap(wordsInAddress));
  const isNoise = page!.title === other.page!.title || NOT_FOUND_TITLE.test(page!.title) ? /\d/ : /^\d+$/;
  return wordsIn(textOf(page!))
    .filter((word) => !echoes.has(word) && !isNoise.test(word))
    .join(' ');
}

/** Whether two replies are the same page but for the address that each was asked at. */
export const isSamePage = (a: PageReply, b: PageReply): boolean =>
  !!a.page && !!b.page && ownWords(a, b) === ownWords(b, a);

/** A short page that tells its visitor so. One that explains the 404 status is written otherwise. */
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

/** An inherited title has the site's name too. */
export const isRetitled = (page: { title: string }, previous: PageRecord): boolean =>
  isInherited(previous) ? !previous.title.startsWith(page.title) : page.title !== previous.title;

/** A page of some length has shrunk to a few lines, which are of another type, or an apology under another title. */
export function looksLikeOutage(reply: PageReply, previous: PageRecord): boolean {
  const page = reply.page!;
  const shrinkage = isRetitled(page, previous) ? 2 : 3;
  // An inherited page was measured in another way.
  const hasShrunk = isInherited(previous)
    ? isRetitled(page, previous)
    : previous.tokens >= SHORT_PAGE_TOKENS && page.tokens * shrinkage < previous.tokens;
  if (!hasShrunk || page.signals.words >= THIN_WORDS) return false;
  return (
    hasOtherType(reply.loaded, previous) ||
    (isThin(reply) && isRetitled(page, previous) && !OUTAGE.test(previous.title) && OUTAGE.test(page.markdown))
  );
}
