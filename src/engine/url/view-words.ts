// Words that raise a doubt about an address. They drop nothing until a site has shown that it has views of its pages.
import type { UrlParts } from './address-patterns.ts';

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

export const namesForm = (pattern: string): boolean => NAMES_FORM.test(pattern);
export const namesView = (pattern: string): boolean => NAMES_VIEW.test(pattern);
/** Whether a pattern, such as that of `clay/install`, may as well stand for ordinary pages below others. */
export const isPlainChild = (pattern: string): boolean => /^\*\/[^#]+$/.test(pattern) && !namesView(pattern);
export const namesAccount = ({ segments }: UrlParts): boolean => ACCOUNT.test(segments.join('/'));
export const isViewName = (segment = ''): boolean => LAST_SEGMENT.test(segment);

/** The pattern of an address that, on a wiki, is surely no page, whatever page it belongs to. */
export function markedPattern({ segments, query }: UrlParts): string | undefined {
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
