import * as z from 'zod';
import { ExtractionError, returnIfAboutPage, UsageError } from '../../base/errors.ts';
import { count } from '../../base/plural.ts';
import { decodeText } from '../../formats/decode.ts';
import type { CorpusPage } from '../../model/page.ts';
import { segmentsOf, withoutPageEnding } from '../../url/identity.ts';
import { isFromTop, localAddress } from '../../url/local-address.ts';
import { inScope, segmentsBelow } from '../../url/scope.ts';
import { encodePath, parseWebUrl } from '../../url/web-url.ts';
import { webUrl } from '../fields.ts';
import { EXCLUDED, type SourceContext, type Item, type Listing, sourceType } from '../source.ts';
import { indexAddressesFor, inOrderOfIndex } from './own-index.ts';

const schema = z.object({
  type: z.literal('folder'),
  /** The folder's own name. Empty with `file`. */
  name: z.string(),
  /** The one file of it that is mirrored. */
  file: z.string().min(1).optional(),
  /** The files and folders in it that are mirrored. The default is all. */
  within: z.array(z.string()).optional(),
  /** The way there from the corpus. It is left out where it would spell an absolute path. */
  path: z.string().optional(),
  /** Its public address. */
  baseUrl: webUrl.optional(),
});

type FolderSettings = z.output<typeof schema>;

/** The address of the folder, with a final slash. `baseUrl` may also name its index, or the one file. */
function baseOf({ name, file, baseUrl }: FolderSettings): string {
  if (!baseUrl) return localAddress(name && `${name}/`);
  const { origin, pathname } = new URL(baseUrl);
  const namesFile = /\/index\.html?$/.test(pathname) || segmentsOf(baseUrl).at(-1) === file;
  return origin + (namesFile ? pathname.replace(/[^/]*$/, '') : pathname.replace(/\/?$/, '/'));
}

async function list(settings: FolderSettings, { files, isExcluded, load }: SourceContext): Promise<Listing> {
  if (!files) throw new UsageError('A folder is read by the command, not through the browser.');
  const scope = baseOf(settings);
  const { documents, others } = await files();
  const items = documents.map(({ path, whyNot }): Item => {
    const url = scope + encodePath(path);
    // The patterns choose among the parts of a file that is mirrored by itself.
    if (!settings.file && isExcluded(url)) return { url, skip: EXCLUDED };
    return { url, skip: whyNot ? { reason: 'not-a-page', message: whyNot } : undefined };
  });
  if (!items.length)
    throw new ExtractionError(
      'empty',
      `${settings.name} holds no HTML, Markdown, PDF, Office, notebook or OpenAPI file.`,
    );
  const endings = [...others].sort((a, b) => b[1] - a[1]).map(([ending]) => ending || 'no ending');
  const total = [...others.values()].reduce((sum, times) => sum + times, 0);
  const kinds = endings.slice(0, 5).join(', ') + (endings.length > 5 ? ' and others' : '');
  const notices = total
    ? [`Left out ${count(total, 'file')} that may be text, but in no format that is mirrored (${kinds}).`]
    : [];
  const listing = { startUrl: settings.file ? items[0]!.url : scope, scope, items, notices, isWhole: true };
  for (const address of settings.file ? [] : indexAddressesFor(items, scope)) {
    const index = await load(address).catch(returnIfAboutPage);
    const ordered = !(index instanceof Error) && inOrderOfIndex(items, decodeText(index), address);
    if (ordered) return { ...listing, items: ordered, isOrdered: true };
  }
  return listing;
}

/** A built site links to `guide/` and `/guide/intro` as its server would be asked for them. */
function linkResolver(pages: CorpusPage[], _files: string[], scope: string) {
  const pathOf = (url: string) =>
    (segmentsBelow(url, scope) ?? (isFromTop(url) ? segmentsOf(url) : undefined))?.filter(Boolean).join('/');
  const bare = (path: string) => withoutPageEnding(path).replace(/(^|\/)(index|readme)$/i, '');
  const all = pages.flatMap(({ sourceUrl, aliases }) =>
    [sourceUrl, ...aliases].flatMap((url) => (pathOf(url) === undefined ? [] : [[pathOf(url)!, sourceUrl] as const])),
  );
  const byPath = new Map([...all.map(([path, url]) => [bare(path), url] as const), ...all]);
  return (url: string) => {
    const path = parseWebUrl(url) && pathOf(url);
    return path === undefined ? undefined : (byPath.get(path) ?? byPath.get(bare(path)));
  };
}

/** The documents in a folder on disk, or one of them. The runtime's loader answers its addresses from there. */
export const folder = sourceType({
  schema,
  fromText: (name) => ({ type: 'folder' as const, name }),
  isSameCorpus: (asked, stored) => asked.name === stored.name && asked.file === stored.file,
  open: (settings) => ({
    kind: 'listed',
    address: baseOf(settings) + encodePath(settings.file ?? ''),
    nameOf: () => settings.file ?? settings.name,
    sites: [],
    isLocal: true,
    isSection: true,
    list: (context) => list(settings, context),
    identify: (url) => (inScope(url, baseOf(settings)) ? url : undefined),
    linkResolver,
    addressesToShare() {
      throw new UsageError('A folder is read from disk, not through the browser.');
    },
  }),
});
