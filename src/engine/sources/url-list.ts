import { onHostsOf, sitesAmong } from './hosts.ts';
import { isPdfUrl, papers, pdfAddress } from './linked-pdfs.ts';
import type { UrlListSettings } from './schemas.ts';
import type { Source } from './source.ts';

/** Exactly the pages that are listed. */
export function urlListSource(settings: UrlListSettings): Source {
  const { urls } = settings;
  const pages = urls.filter((url) => !isPdfUrl(url));
  return {
    address: urls[0] ?? '',
    sites: sitesAmong(urls),
    begin: async () => ({
      startUrl: urls[0] ?? '',
      scope: '',
      seeds: urls.map((url) => ({ url: pdfAddress(url) })),
      faults: [],
    }),
    // A paper on a host of its own is a third party's, and the headers were not meant for it.
    owns: onHostsOf(pages.length ? pages : urls),
    ...papers(settings),
  };
}
