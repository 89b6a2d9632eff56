import type { Run } from '../corpus/corpus.ts';
import type { Robots } from '../load/robots.ts';
import { onOtherSite, type Refusal } from '../read/needs.ts';
import type { Source } from '../sources/source.ts';
import { asScope, inScope } from '../url/scope.ts';
import type { Admission } from './links/admission.ts';

/**
 * A reference goes where the crawl goes, or stays in its description's own folder. What a viewer's page names, that
 * page would load itself, so the section does not bound it.
 */
export function neededFileRefusal(crawl: { run: Run; source: Source; admission: Admission; robots: Robots }): Refusal {
  const { run, source, admission, robots } = crawl;
  function isOutside(url: string, namedIn: string): boolean {
    if (inScope(url, new URL('.', namedIn).href)) return false;
    // The start page is read before the section is known.
    if (!run.scope) return !source.limit || !inScope(url, asScope(source.limit));
    return !(source.covers ?? inScope)(url, run.scope);
  }
  return async (need) => {
    const { url, namedIn } = need;
    // A list of URLs has no section.
    if (!run.scope && !source.policy.followsLinks) return onOtherSite(need);
    if (namedIn && isOutside(url, namedIn))
      return (
        (await onOtherSite(need)) ??
        `it lies outside the ${source.policy.loadsByListing ? 'folder' : 'section, which --limit can widen'}`
      );
    if (admission.isExcludedFile(url)) return 'the exclude patterns leave it out';
    return source.policy.obeysRobots && !(await robots.allows(url)) ? 'robots.txt forbids it' : undefined;
  };
}
