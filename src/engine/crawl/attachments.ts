// The files that pages link to. They are taken once all pages are read, so that the first page in the source's own
// order gets each, whatever the timing.
import pLimit from 'p-limit';
import { toText } from '../base/bytes.ts';
import { FetchError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { beginsAsHtml, isHtmlType } from '../base/media-type.ts';
import { compareText } from '../base/order.ts';
import { hasMarkdownForm, namesBinaryFile } from '../formats/index.ts';
import { namesPdf } from '../formats/pdf.ts';
import type { Loaded } from '../load/loader.ts';
import { isTransientStatus } from '../load/retry.ts';
import { type Entry, readLinks } from '../model/entry.ts';
import { type AssetRecord, isAttachment, type PageRecord, type Validators } from '../model/page.ts';
import { classifyWall } from '../read/login-wall.ts';
import { httpError } from '../read/reply.ts';
import type { Attachment, LoadContext, SourceFile } from '../sources/source.ts';
import { mirrorPath } from '../url/file-path.ts';
import { cleanUrl, pageKey } from '../url/identity.ts';
import { isUnsafeLink } from '../url/unsafe-link.ts';
import type { Crawl } from './context.ts';
import { ATTACHMENT_NOT_STORED } from './images.ts';

const IMAGE = /\.(png|jpe?g|gif|webp|avif|svg|bmp|ico)$/i;

/** Servers label uploads as they please, so a file's name and bytes decide what it is. */
const byName = (loaded: Loaded, name: string): Loaded => ({
  ...loaded,
  contentType: /\.html?$/i.test(name) ? 'text/html' : 'text/plain',
});
const addressFor = (name: string, url: string): string => new URL(`./${encodeURIComponent(name)}`, url).href;

/** As a sign-in form is, once the login has ended. */
function isPageInPlaceOf({ url, name }: Attachment, loaded: Loaded): boolean {
  if (classifyWall({ asked: url, loaded, loader: 'fetch' }).sign) return true;
  const start = toText(loaded.bytes.subarray(0, 1024));
  if (/\.x?html?$/i.test(name)) return /<input[^>]+type=["']?password/i.test(toText(loaded.bytes));
  return beginsAsHtml(start) || (isHtmlType(loaded.contentType) && /^\s*<(?!\?xml|svg)/.test(start));
}

async function download(
  { loadFile, source, sourceContext }: Crawl,
  { url, name }: Attachment,
  validators?: Validators,
) {
  const mayFollow = (target: string) => !isUnsafeLink({ url: target, text: '' });
  const request = { expect: 'anything', maxBytes: LIMITS.attachmentBytes, validators, mayFollow } as const;
  try {
    const loaded = await loadFile(url, request);
    if (loaded.status !== 200 && loaded.status !== 304) throw httpError(loaded);
    if (!isPageInPlaceOf({ url, name }, loaded)) return loaded;
    throw new FetchError('http', 'A web page came in its place');
  } catch (error) {
    const isRefusal = error instanceof FetchError && ['http', 'hidden-redirect'].includes(error.code);
    if (isRefusal && !isTransientStatus(error.status ?? 0)) await source.attachments?.checkLogin?.(sourceContext);
    throw error;
  }
}

export async function attachmentAsPage(
  crawl: Crawl,
  { url, place, file }: Entry,
  context: LoadContext,
): Promise<SourceFile> {
  const name = String(place!.treePath!.at(-1));
  const bytes = file && (await crawl.store.readBlob(String(file['blob'])));
  if (bytes)
    return {
      loaded: { url, status: 200, headers: {}, contentType: 'application/pdf', bytes },
      conversion: { url: addressFor(name, url) },
    };
  const loaded = await download(crawl, { url, name }, await context.validatorsFor(url));
  return { loaded: { ...byName(loaded, name), url }, conversion: { url: addressFor(name, url), filePath: name } };
}

/** The stored file; `page` where it has a Markdown form; or why it is neither. */
async function take(
  crawl: Crawl,
  file: Attachment,
  before: AssetRecord | undefined,
): Promise<AssetRecord | 'page' | Error> {
  const { url, name, version } = file;
  if (crawl.previous.get(pageKey(url)) && !namesBinaryFile(`/${name}`)) return 'page';
  const stored = before && (await crawl.store.hasBlob(before.sha256)) ? before : undefined;
  if (version && stored?.version === version) return stored;
  try {
    if (crawl.source.policy.obeysRobots && !(await crawl.robots.allows(url)))
      return new Error("Forbidden by the site's robots.txt");
    const loaded = await download(crawl, file, stored);
    if (loaded.status === 304 && stored) return { ...stored, version };
    if (!IMAGE.test(name) && hasMarkdownForm(byName(loaded, name), addressFor(name, url))) return 'page';
    const sha256 = await crawl.journal.addBlob(loaded.bytes);
    if (before?.sha256 === sha256) return { ...before, version };
    const { contentType, status, headers, bytes } = loaded;
    return {
      ...{ sourceUrl: cleanUrl(url), canonicalUrl: cleanUrl(url), title: name, version, outputPath: '' },
      ...{
        fetchedAt: new Date(crawl.clock.now()).toISOString(),
        contentType,
        status,
        sha256,
        byteLength: bytes.length,
      },
      ...{ etag: headers['etag'], lastModified: headers['last-modified'] },
    };
  } catch (error) {
    if (!(error instanceof FetchError)) throw error;
    return (error.status !== 404 && error.status !== 410 && error.code !== 'too-large' && before) || error;
  }
}

const folderOf = ({ treePath, title, sourceUrl }: PageRecord, scope: string): string[] =>
  treePath?.length ? treePath : treePath ? [title] : mirrorPath(sourceUrl, scope).replace(/\.md$/, '').split('/');

/** Each page with the addresses of its attachments. A failed page's stored version stands in for it. */
async function linkingPages({ frontier, previous, store }: Crawl) {
  const entries = frontier
    .all()
    .sort((a, b) => (a.seed ?? Infinity) - (b.seed ?? Infinity) || compareText(a.key, b.key));
  const pages: { entry: Entry; page: PageRecord; urls: string[] }[] = [];
  for (const entry of entries) {
    const { outcome, key } = entry;
    const page =
      outcome.state === 'page' ? outcome.page : outcome.state === 'problem' && !outcome.gone && previous.get(key);
    const links = (page && (await readLinks(page, store.readBlob))) || [];
    const urls = links.flatMap((link) => (typeof link !== 'string' && 'attachment' in link ? link.attachment : []));
    if (page && urls.length) pages.push({ entry, page, urls });
  }
  return pages;
}

/** A file that most pages link to belongs to the site, and one that the crawl has met is a page or a view of one. */
function withoutFalseGuesses(pages: Awaited<ReturnType<typeof linkingPages>>, { frontier }: Crawl): typeof pages {
  const times = new Map<string, number>();
  for (const url of pages.flatMap(({ urls }) => urls)) times.set(url, (times.get(url) ?? 0) + 1);
  function isAttached(url: string): boolean {
    const [entry, reason] = [frontier.get(pageKey(url)), frontier.problemOf(pageKey(url))?.reason];
    const isOpen =
      !entry || entry.isAttachment || reason === 'not-a-page' || (reason === 'view' && /\?.*\.\w+(&|$)/.test(url));
    return isOpen && (times.get(url)! < 3 || times.get(url)! * 2 < frontier.tally.pages);
  }
  return pages.map((one) => ({ ...one, urls: one.urls.filter(isAttached) }));
}

/** Gives each page its attachments, and queues those that become pages. */
export async function storeAttachments(crawl: Crawl): Promise<void> {
  const { source, sourceContext, frontier, journal, admission, run } = crawl;
  if (!source.attachments || run.onlyFailed || (source.attachments.isGuessed && !run.isWiki)) return;
  const linking = await linkingPages(crawl);
  const pages = source.attachments.isGuessed ? withoutFalseGuesses(linking, crawl) : linking;
  const urls = [...new Set(pages.flatMap((page) => page.urls))];
  const located = urls.length ? await source.attachments.locate(urls, sourceContext) : [];
  const files = new Map(urls.map((url, at) => [url, located[at]!]));
  const attachmentsOf = (list: PageRecord[]) =>
    new Map(
      list
        .flatMap((page) => page.assets?.filter((one) => isAttachment(one, page)) ?? [])
        .map((one) => [one.sourceUrl, one]),
    );
  const before = attachmentsOf(sourceContext.previous?.pages ?? []);
  // A run that resumes has some already.
  const done = attachmentsOf(pages.flatMap(({ entry: { outcome } }) => (outcome.state === 'page' ? outcome.page : [])));
  const taken = new Map<string, ReturnType<typeof take>>(
    [...done].map(([url, asset]) => [url, Promise.resolve(asset)]),
  );
  const limit = pLimit(run.settings.concurrency);
  const isWanted = ({ url, name }: Attachment) =>
    (run.settings.images || !IMAGE.test(name)) && !admission.isExcludedFile(url);

  for (const { entry, page, urls: own } of pages) {
    const wanted = [...new Map(own.map((url) => [cleanUrl(files.get(url)!.url), files.get(url)!]))].filter(([, file]) =>
      isWanted(file),
    );
    for (const [url, file] of wanted)
      if (!taken.has(url))
        taken.set(
          url,
          limit(() => take(crawl, file, before.get(url))),
        );
    const results = await Promise.all(wanted.map(([url]) => taken.get(url)!));
    const assets = page.assets?.filter((one) => !isAttachment(one, page)) ?? [];
    const warnings = page.warnings.filter((warning) => !warning.startsWith(ATTACHMENT_NOT_STORED));
    wanted.forEach(([url, { name, version }], at) => {
      const result = results[at]!;
      // A wiki often links to a file twice, once for a page that shows it.
      const cameOtherwise = wanted.some(
        ([, other], index) => other.name === name && !(results[index] instanceof Error),
      );
      if (result instanceof Error) {
        if (!cameOtherwise) warnings.push(`${ATTACHMENT_NOT_STORED}${url} (${result.message.split(' from ')[0]})`);
        return;
      }
      if (result !== 'page') assets.push(result);
      // A PDF is kept as it is, and gives a page too.
      const pdf =
        result !== 'page' && namesPdf(name) ? { version: result.sha256, file: { blob: result.sha256 } } : undefined;
      const known = frontier.get(pageKey(url));
      if ((result !== 'page' && !pdf) || (known && (!pdf || known.isAttachment))) return;
      const place = { treePath: [...folderOf(page, run.scope), name] };
      const entry = { key: pageKey(url), url, depth: 1, linkedFrom: page.sourceUrl, version, place, ...pdf };
      frontier.put({ ...entry, isAttachment: true, outcome: { state: 'queued' } });
    });
    if (entry.outcome.state === 'page')
      frontier.settle(entry.key, {
        state: 'page',
        page: { ...page, warnings, assets: assets.length ? assets : undefined },
      });
    await journal.flush();
  }
}
