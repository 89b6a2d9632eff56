import { UsageError } from '../engine/base/errors.ts';
import type { Corpus } from '../engine/model/page.ts';
import type { CrawlSettings } from '../engine/sources/settings.ts';
import { asScope, inScope } from '../engine/url/scope.ts';

/** The addresses that must be shared for a crawl, the widest first, so that one answer can cover the rest. */
export function addressesNeeded({ source }: CrawlSettings, previous: Corpus | undefined): string[] {
  switch (source.type) {
    case 'web':
      if (source.limit) return [asScope(source.limit), source.url];
      // With less than its whole scope, a refresh would take the rest for gone.
      return previous?.scope && inScope(source.url, previous.scope) ? [previous.scope, source.url] : [source.url];
    case 'site': {
      // Sitemaps would tell of every address in the scope.
      const scope = source.limit ? [asScope(source.limit)] : source.sitemaps ? [new URL('/', source.rootUrl).href] : [];
      return [...scope, ...(source.seedUrls?.length ? source.seedUrls : [source.rootUrl])];
    }
    case 'url-list':
      return source.urls;
    case 'llms-txt':
      return [source.llmsUrl];
    case 'github-tree':
      throw new UsageError('A GitHub repository is read with a token, not through the browser.');
  }
}
