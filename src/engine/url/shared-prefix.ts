// A prefix that guards a login. It is stricter than a crawl's scope, which errs towards taking a page in.
import { scopeChoices } from './scope.ts';
import { parseWebUrl } from './web-url.ts';

/** Servers differ in what they take for "the folder above": `..%2f`, `..;`, `..%5c`, or any of them escaped twice. */
function mayClimb(path: string): boolean {
  let decoded = path;
  for (let before = ''; before !== decoded;) {
    before = decoded;
    decoded = decoded.replace(/%([0-7][0-9a-f])/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  }
  return /(^|[/\\])\.\.[.\s\p{Cc}]*($|[/\\;?#])/u.test(decoded) || /%c[01]%|%u[0-9a-f]{4}/i.test(decoded);
}

/** `prefix` is an origin and a path that ends in a slash. The folder's own address, without the slash, counts. */
export function isUnder(address: string, prefix: string): boolean {
  const url = parseWebUrl(address);
  if (!url || url.username || url.password) return false;
  const whole = `${url.origin}${url.pathname}/`;
  return whole.startsWith(prefix) && (prefix === `${url.origin}/` || !mayClimb(whole.slice(prefix.length)));
}

export const isUnderAny = (address: string, prefixes: string[]): boolean =>
  prefixes.some((prefix) => isUnder(address, prefix));

/** The prefixes that hold `address`, from the narrowest to the whole site. */
export const prefixChoices = (address: string): string[] =>
  scopeChoices(address.split('#')[0]!).filter((prefix) => isUnder(address, prefix));

/** The page's own folder, but never the whole site where something narrower holds the page. */
export function usualPrefix(address: string): string | undefined {
  const choices = prefixChoices(address);
  const folder = new URL('.', address);
  return folder.pathname !== '/' && choices.includes(folder.href) ? folder.href : choices[0];
}
