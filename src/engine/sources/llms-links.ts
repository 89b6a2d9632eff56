import { findLinks, rewriteLinks } from '../markdown/scan/links.ts';
import { parseWebUrl } from '../url/web-url.ts';

export function withoutClosingMarks(url: string): string {
  let end = url.length;
  let unopened = url.split(')').length - url.split('(').length;
  while ('.,;:!?*\'"]'.includes(url[end - 1]!) || (url[end - 1] === ')' && unopened-- > 0)) end--;
  return url.slice(0, end);
}

/** The Markdown links of an llms.txt, then its bare URLs, each once and absolute. */
export function parseLlmsTxt(text: string, base: string): { url: string; text: string }[] {
  const linked = findLinks(text).filter((link) => link.kind === 'link' && !link.url.startsWith('#'));
  const bare = [...rewriteLinks(text, () => '#').matchAll(/https?:\/\/[^\s<>"`\]]+/g)].map(([url]) => ({
    url: withoutClosingMarks(url),
    text: '',
  }));
  const links = new Map<string, string>();
  for (const link of [...linked, ...bare]) {
    const url = parseWebUrl(link.url, base)?.href;
    if (url && !links.has(url)) links.set(url, link.text);
  }
  return [...links].map(([url, text]) => ({ url, text }));
}
