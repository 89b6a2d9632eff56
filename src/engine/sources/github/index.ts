import { ExtractionError, FetchError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { namesBinaryFile } from '../../crawl/frontier/admission.ts';
import type { Loaded } from '../../load/loader.ts';
import type { PageRecord } from '../../model/page.ts';
import { pageKey } from '../../url/identity.ts';
import { patternFilter } from '../../url/patterns.ts';
import { onHostsOf, sitesAmong } from '../hosts.ts';
import { isPdfUrl, papers, storePaper } from '../linked-pdfs.ts';
import type { GitHubTreeSettings } from '../schemas.ts';
import type { Beginning, FileContext, RepositoryFile, Seed, Source, SourceContext } from '../source.ts';
import { authorization, GitHubApi, type TreeEntry } from './api.ts';
import { blobShaOf, storeFile } from './file-page.ts';
import { rateLimitWait } from './rate-limit.ts';

const GITHUB_API = 'https://api.github.com';
const GITHUB_RAW = 'https://raw.githubusercontent.com';
const SYMBOLIC_LINK = '120000';

const trimmed = (url: string): string => url.replace(/\/+$/, '');
const encodePath = (path: string): string =>
  path.replace(/[^/]+/g, (segment) => encodeURI(segment).replace(/[?#]/g, encodeURIComponent));

function addressesOf({ owner, repo, ref, folder = '', rawBaseUrl, apiBaseUrl = GITHUB_API }: GitHubTreeSettings) {
  const isGitHub = trimmed(apiBaseUrl) === GITHUB_API;
  const { origin } = new URL(apiBaseUrl);
  const tail = `/${owner}/${repo}/${encodePath(ref)}`;
  const raw = trimmed(rawBaseUrl ?? (isGitHub ? GITHUB_RAW : `${origin}/raw`) + tail);
  return {
    repository: `${trimmed(apiBaseUrl)}/repos/${owner}/${repo}`,
    home: `${isGitHub ? 'https://github.com' : origin}/${owner}/${repo}`,
    prefix: folder
      .split('/')
      .filter(Boolean)
      .map((part) => `${part}/`)
      .join(''),
    raw,
    /** Another server's raw host is unknown, so unless it is given the files come from the API. */
    hasRawHost: isGitHub || !!rawBaseUrl,
    rawAt: (commit: string) => (raw.endsWith(tail) ? `${raw.slice(0, -tail.length)}/${owner}/${repo}/${commit}` : raw),
    rawTakesToken: new URL(raw).origin === (isGitHub ? GITHUB_RAW : origin),
  };
}

function whyNoPage({ type, mode, path }: TreeEntry, keepsPapers = false): string | undefined {
  if (type !== 'blob') return 'Not a page: it is a submodule';
  if (mode === SYMBOLIC_LINK) return 'Not a page: it is a symbolic link';
  const isBinary = namesBinaryFile(path) && !(keepsPapers && /\.pdf$/i.test(path));
  return isBinary ? 'Not a page: the path names a binary file' : undefined;
}

async function begin(settings: GitHubTreeSettings, { load, githubToken }: SourceContext): Promise<Beginning> {
  const { repository, home, prefix, raw } = addressesOf(settings);
  const api = new GitHubApi(repository, load, githubToken);
  const commit = await api.commitOf(settings.ref);
  const faults: string[] = [];
  const entries = await api.entriesOf(
    commit,
    (folder) => folder.startsWith(prefix) || prefix.startsWith(folder),
    faults,
  );
  const passes = patternFilter(settings.includePathPatterns, settings.excludePathPatterns);
  const keys = new Set<string>();
  const seeds = entries
    .filter(({ path }) => `${path}/`.startsWith(prefix) && passes(path))
    .map((entry): Seed => {
      const plain = `${raw}/${encodePath(entry.path)}`;
      // On a site `index.html` and `index.php` are one page. Here they are two files.
      const url = keys.has(pageKey(plain)) ? `${plain}?file=${encodeURIComponent(entry.path)}` : plain;
      keys.add(pageKey(url));
      const message = whyNoPage(entry, settings.capturePaperAssets);
      if (message) return { url, skip: { reason: 'not-a-page', message } };
      return { url, file: { repoPath: entry.path, blobSha: entry.sha, commit } };
    });
  if (!seeds.length) {
    const filter = prefix ? `lies under ${prefix} and matches` : 'matches';
    throw new ExtractionError('empty', `No file of ${home} at ${settings.ref} ${filter} the path patterns.`);
  }
  return { startUrl: home, scope: `${raw}/${encodePath(prefix)}`, seeds, faults, commit };
}

/** The raw host costs no API quota. The API serves when that host refuses, or may have moved on from the commit. */
async function download(settings: GitHubTreeSettings, file: RepositoryFile, { load, githubToken }: FileContext) {
  const { repository, raw, rawAt, hasRawHost, rawTakesToken } = addressesOf(settings);
  const maxBytes = /\.pdf$/i.test(file.repoPath) ? LIMITS.pdfBytes : LIMITS.pageBytes;
  const headers = rawTakesToken ? authorization(githubToken) : {};
  let served: Loaded | undefined;
  if (hasRawHost) {
    served = await load(`${rawAt(file.commit)}/${encodePath(file.repoPath)}`, {
      expect: 'anything',
      headers,
      maxBytes,
    });
    const isPinned = rawAt(file.commit) !== raw || settings.ref === file.commit;
    if (served.status === 200 && (isPinned || (await blobShaOf(served.bytes)) === file.blobSha))
      return { loaded: served, exact: true };
  }
  const blob = await new GitHubApi(repository, load, githubToken).blob(file.blobSha, maxBytes);
  if (blob.status === 200) return { loaded: blob, exact: true };
  if (served?.status === 200) return { loaded: served, exact: false };
  throw new FetchError('http', `HTTP ${(served ?? blob).status}`);
}

async function readFile(
  settings: GitHubTreeSettings,
  url: string,
  file: RepositoryFile,
  context: FileContext,
): Promise<PageRecord> {
  if (context.reusable?.blobSha === file.blobSha) return context.reusable;
  const { loaded, exact } = await download(settings, file, context);
  const page = isPdfUrl(url)
    ? await storePaper(url, { ...loaded, url }, context)
    : await storeFile(url, file.repoPath, loaded, context);
  return {
    ...page,
    repoPath: file.repoPath,
    githubRef: settings.ref,
    blobSha: exact ? file.blobSha : undefined,
    warnings: exact
      ? page.warnings
      : [...page.warnings, 'The raw host serves another version than the pinned commit has.'],
  };
}

/** The files of a GitHub repository, all from one commit. */
export function githubTreeSource(settings: GitHubTreeSettings): Source {
  const { repository, home, prefix, raw } = addressesOf(settings);
  const sites = sitesAmong([repository, raw]);
  const owns = onHostsOf(sites);
  const linked = papers(settings);
  const isWhole = !prefix && settings.ref === 'HEAD';
  return {
    address: isWhole ? home : trimmed(`${home}/tree/${encodePath(`${settings.ref}/${prefix}`)}`),
    sites,
    begin: (context) => begin(settings, context),
    owns,
    waitAfter: (loaded, attempt, now) => (owns(loaded.url) ? rateLimitWait(loaded, attempt, now) : undefined),
    readFile: (entry, context) =>
      entry.file && 'repoPath' in entry.file
        ? readFile(settings, entry.url, entry.file, context)
        : linked.readFile!(entry, context),
    extraSeeds: linked.extraSeeds,
  };
}
