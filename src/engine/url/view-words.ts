// Words that raise a doubt about an address. They drop nothing until a site has shown that it has views of its pages.
import type { Place } from './kinds.ts';

const FORM = 'edit|rename|move|copy|new|protect|upload';
const VIEW =
  'history|revisions?|versions?|diff|compare|annotate|blame|print(able)?|export|raw|source|backlinks?|rev|oldid';
const within = (words: string) => new RegExp(`(?:^|[^a-z]|wiki|page)(?:${words})(?:$|[^a-z]|page)`);
const [NAMES_FORM, NAMES_VIEW] = [within(FORM), within(`${FORM}|${VIEW}`)];
const LAST_SEGMENT = new RegExp(`^_?(${FORM}|${VIEW})(\\.(?!html?$)\\w+)?$`);
const ACTION_KEY = /^(\w*action|act|do|cmd|op|oldid|rev|revision|diff)$/;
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
  if (name) return `*?${name}=${/^[a-z][\w-]*$/i.test(value) && !/\d/.test(value) ? value : '*'}`;
  if (/^Special:/.test(segments[0] ?? '')) return 'Special:*';
  const tool = query.find(([key, text]) => /^\w+$/.test(key) && text.startsWith('Special:'));
  if (tool) return `*?${tool[0]}=Special:*`;
  const form = segments.at(-1) ?? '';
  return /^_?(edit|rename|new)$/.test(form) ? `${segments.length > 1 ? '*/' : ''}${form}` : undefined;
}
