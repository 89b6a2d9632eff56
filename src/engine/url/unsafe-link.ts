import { memoize } from '../base/memoize.ts';
import { segmentsOf } from './identity.ts';
import { FORGERY_TOKEN, isToken } from './secrets.ts';

const SIGN_OUT =
  '(log|sign)[-_ ]?(me[-_ ]?)?(out|off)|(end|kill|close|destroy|terminate)[-_ ]?session|sessions?[-_ /]?(end|destroy|kill)|' +
  'abmeld(en|ung)|ausloggen|(se[- ])?d[eé]connex?(ion|cter|ter)|cerrar[-_ ]?sesi[oó]n|salir|sair|terminar[-_ ]sess[aã]o|esci|disconnetti|' +
  'uitloggen|afmelden|logga[-_ ]?ut|logg?[-_ ]?u[td]|kirjaudu[-_ ]ulos|wyloguj([- ]si[eę])?|odhl[aá]sit([- ]se)?|kijelentkez[eé]s|' +
  'çıkış([- ]yap)?|cikis|выйти|выход|вийти|ログアウト|サインアウト|退出(登录|登錄)?|登出|注销|로그아웃|đăng[- ]xuất|keluar|تسجيل الخروج|התנתק(ות)?';
const DESTROY =
  'delete|del|destroy|remove|trash|purge|erase|l[oö]e?schen|supprimer|eliminar|borrar|excluir|elimina|verwijderen|удалить|削除|删除|삭제';
const SUBSCRIBE = '(un)?(subscribe|watch|follow|star|like)|(up|down)?vote|mark[-_]?(all[-_]?)?(as[-_]?)?(un)?read';
/** These words are also ordinary titles, so they count only beside a record to act on, as in `orders/12/cancel`. */
const CHANGE = `${DESTROY}|${SUBSCRIBE}|revoke|(un)?(archive|publish|lock)|approve|reject|revert|rollback|restore|reset|disable|deactivate|cancel|toggle|leave`;
const whole = (pattern: string) => new RegExp(`^(${pattern})$`, 'iu');

const ANY_HINT = new RegExp(`${SIGN_OUT}|${CHANGE}|[?%]`, 'iu');
/** Every page repeats the same menu, and the pattern is slow. */
const hasHint = memoize((text) => ANY_HINT.test(text));
const SIGN_OUT_NAME = whole(
  `((do|user|account|auth|app|perform|wp)[-_]?)*(${SIGN_OUT})([-_]?(now|all|user|action|confirm|everywhere))?(\\.\\w+)?`,
);
const SIGN_OUT_TEXT = whole(
  `(${SIGN_OUT})( (now|(of )?here|everywhere|(of|from) (your|my|this|all) .*|\\(.+\\)|\\S+@\\S+))?`,
);
const CHANGE_NAME = whole(
  `(do[-_]?)?(${CHANGE})([-_]?(page|post|item|file|doc|document|comment|account|user|attachment|all))?(\\.(php|aspx?|jsp|do|action|cgi))?`,
);
const DESTROYS = new RegExp(`^(do[-_]?)?(${DESTROY})`, 'iu');
const SUBSCRIBES = whole(SUBSCRIBE);
const CHANGE_BUTTON = whole(`(${CHANGE}) (this )?(page|post|item|file|document|comment|attachment)`);
const ACTION_VALUE = whole(
  `(\\w+[-_.:/])?(do)?(${SIGN_OUT}|${CHANGE}|edit|save|update|create|move|submit|rm|drop|clear|flush|rename)([-_.]\\w+|page|post|item|user|file|all)?`,
);
const ACTION_KEY = /^(a|act|action|do|cmd|op|operation|task|mode|event|_method|func|sa)$/i;
const ACTION_AS_KEY = whole(`(do[-_]?)?(${SIGN_OUT}|${CHANGE})([-_]?(id|page|item))?`);

const REFERENCE_FOLDER =
  /^(apis?|ref|references?|endpoints?|rest|commands?|cli|methods?|functions?|hooks?|sdk|guides?|how-?tos?|tutorials?|man\d?|sql|operations?)$|[-_](api|reference)$|^api[-_]/i;
const DESCRIBES =
  /^(get|post|put|patch|delete|del) ?\/|\(\)|\b(endpoints?|api|commands?|methods?|functions?|flows?|how to|guide|reference|hooks?|events?|statement|operator|configur\w+|implement\w*|about|an?(?= ))\b/i;
const RECORD_ID = /^(\d+|(?=.*\d)[\da-f-]{6,})$/i;
const YEAR_OR_VERSION = /^((19|20)\d\d|\d)$/;
const WAY_BACK_KEY = /^(next|continue|(return|redirect|callback)[-_]?(to|ur[il])?)$/i;
const SEARCH_KEY = /^(q|query|search|highlight|s|topic|name|id|tab)$/i;

export const liesInReference = (url: string): boolean =>
  segmentsOf(url)
    .slice(0, -1)
    .some((name) => REFERENCE_FOLDER.test(name));

const isRecordId = (name: string): boolean => RECORD_ID.test(name) && !YEAR_OR_VERSION.test(name);

/**
 * `doubtful`: it may as well be a page below the one that links to it. `verb`: only a word such as "rollback" speaks
 * against it, and that word destroys nothing, so a stranger may try it.
 */
export type LinkRisk = 'sign-out' | 'action' | 'doubtful' | 'verb';

export const UNSAFE_MESSAGE = 'Not requested: the link looks as if it signs out or changes data';

export interface JudgedLink {
  url: string;
  text: string;
  kind?: string;
  acts?: boolean;
}

/** A link, taken apart for judging. */
interface Parts {
  text: string;
  segments: string[];
  query: [key: string, value: string][];
  /** Its text describes a thing, as "The logout endpoint" does. A button's text would give an order. */
  isDescribed: boolean;
  /** It is described, or lies in a manual's reference. */
  isDocumented: boolean;
}

function partsOf(link: JudgedLink): Parts {
  const text = link.text.replace(/^[^\p{L}]+|[^\p{L}\p{N})]+$/gu, '');
  const segments = segmentsOf(link.url).filter(Boolean);
  // A site's own API lies at /api/, and its menu links there to sign out.
  const folders = segments.slice(segments[0] === 'api' && link.kind === 'navigation' ? 1 : 0, -1);
  const isDescribed = DESCRIBES.test(text) || /^[a-z][\w.-]+[ .]log(out|off)$/.test(text);
  const query: Parts['query'] = [];
  // A content script in Firefox cannot iterate over them.
  new URL(link.url).searchParams.forEach((value, key) => query.push([key, value]));
  // A record's id or a `?next=` shows a call to the site, even in a folder that is named like a reference.
  const isCall = query.some(([key]) => WAY_BACK_KEY.test(key)) || isRecordId(folders.at(-1) ?? '');
  const isDocumented = isDescribed || (!isCall && folders.some((name) => REFERENCE_FOLDER.test(name)));
  return { text, segments, query, isDescribed, isDocumented };
}

const queryActs = ({ query }: Parts): boolean =>
  query.some(
    ([key, value]) =>
      FORGERY_TOKEN.test(key) || ACTION_AS_KEY.test(key) || (ACTION_KEY.test(key) && ACTION_VALUE.test(value)),
  );

const querySignsOut = ({ query, isDescribed }: Parts): boolean =>
  query.some(
    ([key, value]) =>
      SIGN_OUT_NAME.test(key) ||
      (!isDescribed && !SEARCH_KEY.test(key) && SIGN_OUT_NAME.test(value.split(/[:/]/).at(-1)!)),
  );

const STATIC_FILE = /\.(html?|mdx?|txt)$/i;

function signsOut({ text, segments, query, isDocumented }: Parts): boolean {
  if (isDocumented) return false;
  const [before = '', last = ''] = ['', '', ...segments].slice(-2);
  const isStaticFile = STATIC_FILE.test(last);
  // A manual names the command `logout`, in one word.
  const mayNameCommand = /^log(out|off)$/i.test(text) && (isStaticFile || query.some(([key]) => SEARCH_KEY.test(key)));
  if (SIGN_OUT_TEXT.test(text) && !mayNameCommand) return true;
  const names = [last.replace(/^special:/i, ''), `${before}/${last}`, RECORD_ID.test(last) ? before : ''];
  return !isStaticFile && names.some((name) => SIGN_OUT_NAME.test(name));
}

/** Manuals have many pages named `delete` or `reset`, so a verb counts only with a sign of what it acts on. */
function riskOfVerb(
  { text, segments, query, isDescribed, isDocumented }: Parts,
  link: JudgedLink,
  { from, scope }: LinkContext,
): LinkRisk | undefined {
  const [before = '', last = ''] = ['', '', ...segments].slice(-2);
  const values = query.flatMap(([key, value]) => (/^(view|v|version|lang|hl|tabs?|utm_\w+)$/i.test(key) ? [] : value));
  if (isDescribed || (STATIC_FILE.test(last) && !values.length)) return undefined;
  if (CHANGE_BUTTON.test(text) && / this /i.test(text)) return 'action';
  if (CHANGE_NAME.test(before)) {
    const mayBeFolder = YEAR_OR_VERSION.test(last) && /archive|restore|lock|watch/i.test(before);
    return (RECORD_ID.test(last) && !mayBeFolder) || (!isDocumented && CHANGE_BUTTON.test(text)) ? 'action' : undefined;
  }
  if (isDocumented) return undefined;
  if (!CHANGE_NAME.test(last))
    return values.length && (CHANGE_BUTTON.test(text) || /^(Delete|Remove)$/.test(text)) ? 'action' : undefined;
  const isDrastic = DESTROYS.test(last) || SUBSCRIBES.test(last);
  // A number in the section's own address is its release.
  const namesRecord = isRecordId(before) && !(scope && segmentsOf(scope).includes(before));
  if (
    namesRecord ||
    values.some((value) => isDrastic || RECORD_ID.test(value)) ||
    (isDrastic && CHANGE_BUTTON.test(text))
  )
    return 'action';
  const isButton =
    (!text || /^\p{Lu}\p{Ll}+$/u.test(text)) && (DESTROYS.test(last) || (isDrastic && link.kind === 'navigation'));
  if (isButton && /\d$/.test(before) && !/^[a-z]{0,2}\d+$|\./.test(before)) return 'action';
  const [folder, here] = [segments.slice(0, -1).join('/'), from ? segmentsOf(from).filter(Boolean) : []];
  if (!isButton || (scope && segmentsOf(scope).filter(Boolean).join('/') === folder)) return undefined;
  // A chapter is in the menu, or linked from the chapters beside it. A page's own button is neither.
  const isChapter = segments.length < 3 || link.kind === 'navigation' || here.slice(0, -1).join('/') === folder;
  return isChapter && here.join('/') !== folder ? undefined : 'doubtful';
}

interface LinkContext {
  /** The page that has the link. */
  from?: string;
  scope?: string;
}

/**
 * What following a link could do besides reading. A page that documents such an endpoint is told apart by where it
 * lies and how the link describes it.
 */
export function riskOfLink(link: JudgedLink, context: LinkContext = {}): LinkRisk | undefined {
  if (!link.acts && !hasHint(link.url) && !hasHint(link.text)) return undefined;
  const parts = partsOf(link);
  if (querySignsOut(parts) || signsOut(parts)) return 'sign-out';
  if (link.acts || queryActs(parts)) return 'action';
  const risk = riskOfVerb(parts, link, context);
  return risk && ![parts.text, ...parts.segments.slice(-2)].some((word) => DESTROYS.test(word)) ? 'verb' : risk;
}

export const isUnsafeLink = (link: JudgedLink, context?: LinkContext): boolean => !!riskOfLink(link, context);

/** For an address that no link's text describes, such as the target of a redirect. */
export const isSafeAddress = (url: string): boolean => !riskOfLink({ url, text: '' });

/** An unsafe link often carries the token that authorises it, and that must reach no file. */
export const withoutTokens = (url: string): string =>
  url.replace(/(?<=[?&])([^=&#]*=)[^&#]*/g, (pair, name: string) =>
    /token|nonce|key|[cx]srf|tok|sig|hash/i.test(name) || isToken(pair) ? name : pair,
  );
