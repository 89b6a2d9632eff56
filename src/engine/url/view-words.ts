// Words that raise a doubt about an address. They drop nothing until a site has shown that it has views of its pages.
import type { Place } from './kinds.ts';

const FORM = 'edit|rename|move|copy|new|protect|upload|delete|destroy';
const VIEW =
  'history|revisions?|versions?|diff|compare|annotate|blame|print(able)?|export|raw|source|backlinks?|rev|oldid';
const within = (words: string) => new RegExp(`(?:^|[^a-z]|wiki|page)(?:${words})(?:$|[^a-z]|page)`);
const [NAMES_FORM, NAMES_VIEW] = [within(FORM), within(`${FORM}|${VIEW}`)];
const LAST_SEGMENT = new RegExp(`^_?(${FORM}|${VIEW})(\\.(?!html?$)\\w+)?$`);
const ACTION_KEY = /^(\w*action|act|do|cmd|op|oldid|rev|revision|diff)$/;
const TOOL_NAME = /^_?(edit|rename|new|delete|destroy|export\.\w+)$/;
const TOOL_NAMESPACE = /^(Special|User|User_talk):/;
const ACCOUNT = /(^|[/:=])(my|user|users|account|profile|preferences|prefs|settings|login|register)($|[/:])/i;

export const namesForm = (kind: string): boolean => NAMES_FORM.test(kind);
export const namesView = (kind: string): boolean => NAMES_VIEW.test(kind);
/** As a page below another would be named. */
export const isPlainChild = (kind: string): boolean => /^\*\/[^#]+$/.test(kind) && !namesView(kind);
export const namesAccount = ({ segments }: Place): boolean => ACCOUNT.test(segments.join('/'));
export const isViewName = (segment = ''): boolean => LAST_SEGMENT.test(segment);

/** The kind of an address that, on a wiki, is surely no page, whatever page it belongs to. */
export function markedKind({ segments, query }: Place): string | undefined {
  const [name, value = ''] =
    query.find(([key, text]) => ACTION_KEY.test(key) && !/^(view|show|browse|)$/.test(text)) ?? [];
  if (name) return `*?${name}=${/^[a-z_-]+$/i.test(value) ? value : '*'}`;
  for (const [key, text] of [['', segments[0] ?? ''], ...query] as const) {
    const [namespace] = TOOL_NAMESPACE.exec(text) ?? [];
    if (namespace && /^\w*$/.test(key)) return `${key && `*?${key}=`}${namespace}*`;
  }
  const [first = '', last = ''] = [segments[0], segments.at(-1)];
  if (segments.length > 1 && first[0] === '_' && isViewName(first)) return `${first}/*`;
  return TOOL_NAME.test(last) ? `${segments.length > 1 ? '*/' : ''}${last}` : undefined;
}
