import { PLACEHOLDER } from '../base/looks-random.ts';
import { estimateTokens } from '../markdown/tokens.ts';
import type { ConvertedPage } from '../model/converted-page.ts';

/** Markdown may have escaped any sign in it, and a heading's slug has it in lower case. */
const patternOf = (secret: string): string =>
  secret.replace(/[^a-z\d]/gi, (sign) => `\\\\?\\u{${sign.codePointAt(0)!.toString(16)}}`);

/** Makes a function that puts the placeholder for each secret. A password in an address comes as `:password@`. */
export function masking(secrets: string[]): (text: string) => string {
  if (!secrets.length) return (text) => text;
  const longestFirst = secrets.toSorted((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(patternOf).join('|'), 'giu');
  return (text) => text.replace(pattern, (found) => (/^:.*@$/s.test(found) ? `:${PLACEHOLDER}@` : PLACEHOLDER));
}

/** The page with none of the secrets anywhere in it. Its lines stay where they were. */
export function withPlaceholders<Page extends ConvertedPage>(page: Page, secrets: string[]): Page {
  const mask = masking(secrets);
  const maskedKeys = <Value>(table: Record<string, Value>, change: (value: Value) => Value) =>
    Object.fromEntries(Object.entries(table).map(([name, value]) => [mask(name), change(value)]));
  const checked = { ...page, credentials: undefined, masked: [] };
  if (!secrets.length) return checked;
  const { title, warnings, links, anchors, places, signals, parts } = page;
  const [markdown, lines] = [mask(page.markdown), page.markdown.split('\n')];
  return {
    ...checked,
    title: mask(title),
    markdown,
    digest: undefined,
    tokens: estimateTokens(markdown),
    masked: markdown.split('\n').flatMap((line, at) => (line === lines[at] ? [] : at + 1)),
    warnings: warnings.map(mask),
    // Such a link would not open without its key, and may act with it.
    links: links.map((link) => (mask(link.url) === link.url ? link : { ...link, url: mask(link.url), acts: true })),
    anchors: maskedKeys(anchors, (slug) => mask(slug).toLowerCase()),
    places: places && maskedKeys(places, (line) => line),
    signals: { ...signals, siteName: signals.siteName && mask(signals.siteName) },
    parts: parts?.map((part) => withPlaceholders(part, secrets)),
  };
}
