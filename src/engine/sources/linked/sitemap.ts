import { Parser } from 'htmlparser2';
import { toText } from '../../base/bytes.ts';
import { LIMITS } from '../../base/limits.ts';
import { readBody } from '../../load/read-body.ts';

export interface Sitemap {
  pages: string[];
  sitemaps: string[];
  /** It lists more than the limit, and the rest was not read. */
  truncated: boolean;
}

function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  const packed = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream();
  return readBody(packed.pipeThrough(new DecompressionStream('gzip')), LIMITS.sitemapBytes);
}

/** The list that an address belongs in, by its element and that one's parent. A feed may serve as a sitemap. */
const LIST_BY_PLACE = new Map<string, 'pages' | 'sitemaps'>([
  ['url loc', 'pages'],
  ['sitemap loc', 'sitemaps'],
  ['item link', 'pages'],
  ['entry link', 'pages'],
]);

function readXml(text: string, add: (list: 'pages' | 'sitemaps', url: string) => boolean): void {
  const open: string[] = [];
  const currentList = () => LIST_BY_PLACE.get(`${open.at(-2)} ${open.at(-1)}`);
  let location = '';
  const parser = new Parser(
    {
      onopentag(name, { href = '', rel = 'alternate' }) {
        if (open.push(name.replace(/^.*:/, '')) > LIMITS.nesting) parser.pause();
        location = rel === 'alternate' ? href : '';
      },
      ontext: (part) => void (currentList() && (location += part)),
      onclosetag() {
        const list = currentList();
        open.pop();
        if (list && location.trim() && !add(list, location.trim())) parser.pause();
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
}

/** Reads a sitemap or a sitemap index: XML, RSS, Atom or one URL a line, gzipped or not. Anything else lists nothing. */
export async function parseSitemap(bytes: Uint8Array): Promise<Sitemap> {
  const text = toText(bytes[0] === 0x1f && bytes[1] === 0x8b ? await gunzip(bytes) : bytes).trim();
  const sitemap: Sitemap = { pages: [], sitemaps: [], truncated: false };
  const add = (list: 'pages' | 'sitemaps', url: string): boolean => {
    sitemap.truncated = sitemap.pages.length + sitemap.sitemaps.length >= LIMITS.sitemapUrls;
    if (!sitemap.truncated) sitemap[list].push(url);
    return !sitemap.truncated;
  };
  if (text.startsWith('<')) readXml(text, add);
  else for (const [url] of text.matchAll(/^https?:\/\/\S+/gm)) if (!add('pages', url)) break;
  return sitemap;
}
