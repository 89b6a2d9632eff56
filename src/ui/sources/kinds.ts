import type { CrawlRequest } from '../../browser/crawl-request.ts';
import { parseRepositoryUrl } from '../../engine/sources/github/repository-url.ts';
import { parseUrlList } from '../../engine/sources/listings/url-list-text.ts';
import { parseWebUrl } from '../../engine/url/web-url.ts';
import { count, withScheme } from '../format.ts';

const DOCUMENTS = '(?i)\\.(md|mdx|markdown|rst|adoc|asciidoc|txt)$';

export const KINDS = {
  'url-list': {
    name: 'List of URLs',
    label: 'URLs',
    placeholder: 'https://docs.example.com/install\nhttps://example.org/spec.html',
    hint: 'One on each line. Exactly these pages are saved, and no link is followed.',
  },
  'llms-txt': {
    name: 'llms.txt',
    label: 'Address of the llms.txt',
    placeholder: 'https://docs.example.com/llms.txt',
    hint: 'The pages that it lists on its own site are saved.',
  },
  'github-tree': {
    name: 'GitHub',
    label: 'Repository or folder',
    placeholder: 'https://github.com/owner/repo/tree/main/docs',
    hint: 'A public repository. For a private one, use the command with GITHUB_TOKEN.',
  },
};

export type Kind = keyof typeof KINDS;

/** Throws a UsageError for text that names no such source. */
export function sourceOf(kind: Kind, text: string, docsOnly: boolean): CrawlRequest['source'] {
  if (kind === 'url-list') return { type: kind, urls: parseUrlList(text, 'The list').urls };
  if (kind === 'github-tree') {
    const repository = parseRepositoryUrl(text);
    return { ...repository, includePathPatterns: docsOnly ? [DOCUMENTS] : [] };
  }
  const address = withScheme(text.trim());
  return {
    type: kind,
    llmsUrl: parseWebUrl(address)?.pathname.endsWith('/') ? new URL('llms.txt', address).href : address,
  };
}

/** What a list holds, for as long as it can be read. Its faults are shown when the form is sent. */
export function describeList(text: string): string | undefined {
  try {
    const { urls, ignored } = parseUrlList(text, '');
    const rest = ignored.length ? `, and ${count(ignored.length, 'line')} without one (first: line ${ignored[0]})` : '';
    return `${count(urls.length, 'URL')}${rest}.`;
  } catch {
    return undefined;
  }
}
