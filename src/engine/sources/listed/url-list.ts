import * as z from 'zod';
import { count } from '../../base/plural.ts';
import { tryOr } from '../../base/try-or.ts';
import { commonKeys, optionalKey, pageKeys, textKey } from '../config-keys.ts';
import { webUrls } from '../fields.ts';
import { sitesAmong } from '../hosts.ts';
import { isPdfUrl, linkedPdfs, pdfAddress, pdfFields } from './linked-pdfs.ts';
import { parseUrlList } from './url-list-text.ts';
import { EXCLUDED, sourceType } from '../source.ts';

const schema = z.object({ type: z.literal('url-list'), urls: webUrls, ...pdfFields });

function describeList(text: string): string | undefined {
  // The form shows the error when it is sent.
  const { urls, ignored = [] } = tryOr(() => parseUrlList(text, ''), undefined) ?? {};
  const rest = ignored.length ? `, and ${count(ignored.length, 'line')} without one (first: line ${ignored[0]})` : '';
  return urls && `${count(urls.length, 'URL')}${rest}.`;
}

/** Exactly the pages that are listed. */
export const urlList = sourceType({
  schema,
  form: {
    name: 'List of URLs',
    placeholder: 'https://docs.example.com/install\nhttps://example.org/spec.html',
    hint: 'Exactly the listed pages are saved, and no link is followed.',
    describeList,
  },
  shorthand: /\n|:\/\/.*[\s,;]https?:\/\/|^(\S+\.\S+\/\S*\s+)+\S+\.\S+\/\S*$/,
  fromText: (text) => ({ type: 'url-list' as const, urls: parseUrlList(text, 'The list').urls }),
  config: {
    keys: z.object({
      type: schema.shape.type,
      ...commonKeys,
      ...pageKeys,
      ...pdfFields,
      urls: optionalKey(webUrls, 'The pages to store.'),
      urlsFile: optionalKey(textKey('the path of a file'), 'A text file of more URLs, relative to the config.'),
    }),
    toSettings({ urls = [], urlsFile, ...given }, { readFile, warn }) {
      if (!urlsFile) return { source: { ...given, urls } };
      const { text, where } = readFile(urlsFile);
      const listed = parseUrlList(text, where);
      for (const line of listed.ignored) warn(`${where}, line ${line}: no URL, so the line is ignored.`);
      return { source: { ...given, urls: [...urls, ...listed.urls] } };
    },
  },
  open(settings) {
    const { urls } = settings;
    const [address = ''] = urls;
    const pages = urls.filter((url) => !isPdfUrl(url));
    return {
      kind: 'listed',
      address,
      sites: sitesAmong(urls),
      isExact: true,
      list: async ({ isExcluded }) => ({
        startUrl: address,
        scope: '',
        items: urls.map((url) => ({ url: pdfAddress(url), ...(isExcluded(url) && { skip: EXCLUDED }) })),
      }),
      // A PDF on a host of its own is a third party's, and the headers were not meant for it.
      ownSites: pages.length ? pages : urls,
      addressesToShare: () => urls,
      documents: linkedPdfs(settings),
    };
  },
});
