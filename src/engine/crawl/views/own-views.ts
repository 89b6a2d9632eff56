import type { PageLink } from '../../model/converted-page.ts';
import type { PageRecord } from '../../model/page.ts';
import { PageNames, placeOf } from '../../url/kinds.ts';
import { namesForm, namesView } from '../../url/view-words.ts';

/** What a page's links say of its views outside the section, where many wikis keep them. */
export function viewsOutside(url: string, links: PageLink[], scope: string): PageRecord['views'] {
  const host = `${new URL(url).origin}/`;
  const outside = links.filter(
    (link) => link.url.startsWith(host) && !link.url.startsWith(scope) && namesView(link.url.slice(host.length)),
  );
  const own = outside.length ? placeOf(url, scope) : undefined;
  const names = own && new PageNames().add(url, own);
  const kinds = outside.flatMap((link) => names?.hanging(placeOf(link.url, host)!)?.kinds ?? []);
  return kinds.some((kind) => /edit/.test(kind) && namesForm(kind))
    ? 'editor'
    : kinds.some(namesView)
      ? 'others'
      : undefined;
}
