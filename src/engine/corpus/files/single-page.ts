import { bare, frontmatter, quoted } from '../../markdown/write/frontmatter.ts';
import { corpusName } from '../../url/corpus-name.ts';
import { withoutSecrets } from '../../url/secrets.ts';
import { markdownName } from '../../url/portable-name.ts';
import { parseWebUrl } from '../../url/web-url.ts';

/** A page saved by itself. `fetchedAt` is an ISO date or time. */
export function singlePageFile(
  page: { title: string; markdown: string },
  origin: { source?: string; fetchedAt: string },
): string {
  const fields = {
    title: page.title ? quoted(page.title) : undefined,
    source: bare(origin.source ? withoutSecrets(origin.source) : 'unknown'),
    fetched: origin.fetchedAt.slice(0, 10),
  };
  return frontmatter(fields) + page.markdown;
}

export const singlePageName = (title: string, url: string): string =>
  markdownName(title.trim() || (parseWebUrl(url) ? corpusName(url) : 'page'));
