import type { PageLink } from '../../model/converted-page.ts';
import { followsLinks } from '../../sources/source.ts';
import { pageKey, parametersIn } from '../../url/identity.ts';
import { isToken, withoutSecrets } from '../../url/secrets.ts';
import type { Crawl } from '../context.ts';

/** No stranger's view of the user's tab can clear a link that is drawn as a button or carries a token. */
function inDoubtLeftAlone(link: PageLink): PageLink {
  if (parametersIn(link.url).some(isToken)) return { ...link, acts: true };
  return link.control ? { ...link, proved: 'control' } : link;
}

/**
 * Admits the links that only the user's own tab showed. They come last, so that a link which the crawl meets itself is
 * judged with all that its page tells of it.
 */
export async function admitStartLinks({
  startLinks,
  source,
  run,
  admission,
  frontier,
  previous,
}: Crawl): Promise<void> {
  if (!startLinks || !followsLinks(source) || !run.startUrl) return;
  const from = { key: pageKey(run.startUrl), url: run.startUrl, depth: 1 };
  const isKnown = ({ url }: PageLink) => [url, withoutSecrets(url)].some((one) => frontier.get(pageKey(one)));
  const unmet = startLinks.links.filter((link) => !isKnown(link));
  // By the time of an update, the site may have dropped such a link together with its page.
  const listed = previous.corpus ? { isGuess: true as const } : {};
  for (const link of admission.linksToStore(unmet.map(inDoubtLeftAlone), from.url)) admission.admit(link, from, listed);
  await startLinks.onNeeded(unmet.filter(isKnown));
}
