import type { PageLink } from '../../../model/converted-page.ts';
import type { PageRecord } from '../../../model/page.ts';
import { PageNames, urlPartsOf } from '../../../url/address-patterns.ts';
import { namesForm, namesView } from '../../../url/view-words.ts';

/** What a page's links say of its views outside the section, where many wikis keep them. */
export function viewsOutside(url: string, links: PageLink[], scope: string): PageRecord['views'] {
  const host = `${new URL(url).origin}/`;
  const outside = links.filter(
    (link) => link.url.startsWith(host) && !link.url.startsWith(scope) && namesView(link.url.slice(host.length)),
  );
  const own = outside.length ? urlPartsOf(url, scope) : undefined;
  const names = own && new PageNames().add(url, own);
  const patterns = outside.flatMap((link) => names?.parentOf(urlPartsOf(link.url, host)!)?.patterns ?? []);
  return patterns.some((pattern) => /edit/.test(pattern) && namesForm(pattern))
    ? 'editor'
    : patterns.some(namesView)
      ? 'others'
      : undefined;
}
