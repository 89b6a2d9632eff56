import * as z from 'zod';
import { ExtractionError, UsageError } from '../../../base/errors.ts';
import { decodeText } from '../../../formats/decode.ts';
import { namesBinaryFile } from '../../../formats/index.ts';
import { namesPdf, pdfFormat } from '../../../formats/pdf.ts';
import type { Load } from '../../../load/retry.ts';
import { originalOf } from '../../../model/page.ts';
import { pageKey } from '../../../url/identity.ts';
import { patternFilter } from '../../../url/patterns.ts';
import { repositoryFilePath } from '../../../url/snapshot-path.ts';
import { encodePath } from '../../../url/web-url.ts';
import { commonKeys } from '../../config-keys.ts';
import { patterns, webUrl } from '../../fields.ts';
import { onHostsOf, sitesAmong } from '../../hosts.ts';
import { linkedPdfs, pdfFields } from '../linked-pdfs.ts';
import { indexAddressesFor, inOrderOfIndex } from '../own-index.ts';
import { type Content, type SourceContext, type Item, type Source, sourceType } from '../../source.ts';
import { GitHubApi, type TreeEntry } from './api.ts';
import { type FileHosts, fileSchema, RepositoryFiles } from './files.ts';
import { rateLimitWait } from './rate-limit.ts';
import { parseRepositoryUrl } from './repository-url.ts';

const name = (what: string) =>
  z
    .string(`expected ${what}`)
    .trim()
    .regex(/^(?!\.+$)[\w.-]+$/, `expected ${what} alone, without a slash`);

const schema = z.object({
  type: z.literal('github-tree'),
  owner: name("the name of the repository's owner"),
  repo: name('the name of the repository'),
  ref: z
    .string('expected a branch, tag or commit as a string')
    .trim()
    .min(1, 'expected a branch, tag or commit')
    .default('HEAD'),
  /** Only the files below this path. */
  folder: z.string('expected a path in the repository').optional(),
  includePathPatterns: patterns,
  excludePathPatterns: patterns,
  rawBaseUrl: webUrl.optional(),
  apiBaseUrl: webUrl.optional(),
  ...pdfFields,
});

type Settings = z.output<typeof schema>;

const DOCUMENTS = '(?i)\\.(md|mdx|markdown|rst|adoc|asciidoc|txt)$';
const GITHUB_API = 'https://api.github.com';
const GITHUB_RAW = 'https://raw.githubusercontent.com';
const GITHUB_MEDIA = 'https://media.githubusercontent.com';
const SYMBOLIC_LINK = '120000';

const trimmed = (url: string): string => url.replace(/\/+$/, '');

function addressesOf({ owner, repo, ref, folder = '', rawBaseUrl, apiBaseUrl = GITHUB_API }: Settings) {
  const isGitHub = trimmed(apiBaseUrl) === GITHUB_API;
  const { origin } = new URL(apiBaseUrl);
  const tail = `/${owner}/${repo}/${encodePath(ref)}`;
  const raw = trimmed(rawBaseUrl ?? (isGitHub ? GITHUB_RAW : `${origin}/raw`) + tail);
  return {
    repository: `${trimmed(apiBaseUrl)}/repos/${owner}/${repo}`,
    home: `${isGitHub ? 'https://github.com' : origin}/${owner}/${repo}`,
    prefix: `${folder}/`.replace(/\/+/g, '/').replace(/^\//, ''),
    raw,
    hosts: {
      rawAt(commit) {
        // Another server's raw host is unknown, so unless it is given the files come from the API.
        if (!isGitHub && !rawBaseUrl) return undefined;
        const url = raw.endsWith(tail) ? `${raw.slice(0, -tail.length)}/${owner}/${repo}/${commit}` : raw;
        const takesToken = new URL(raw).origin === (isGitHub ? GITHUB_RAW : origin);
        return { url, takesToken, isPinned: url !== raw || ref === commit };
      },
      mediaAt: (commit) => `${isGitHub ? GITHUB_MEDIA : origin}/media/${owner}/${repo}/${commit}`,
    } satisfies FileHosts,
  };
}

export const apiAddressOf = (settings: Settings): string => addressesOf(settings).repository;

export const filesOf = (settings: Settings, api: GitHubApi, load: Load): RepositoryFiles =>
  new RepositoryFiles(addressesOf(settings).hosts, api, load);

export function whyNoPage({ type, mode, path }: TreeEntry, keepsPdfs = false): string | undefined {
  if (type !== 'blob') return 'Not a page: it is a submodule';
  if (mode === SYMBOLIC_LINK) return 'Not a page: it is a symbolic link';
  return namesBinaryFile(path, keepsPdfs) ? 'Not a page: the path names a binary file' : undefined;
}

async function list(settings: Settings, api: GitHubApi, files: RepositoryFiles, { isExcluded }: SourceContext) {
  const { home, prefix, raw } = addressesOf(settings);
  const commit = await api.commitOf(settings.ref);
  const gaps: string[] = [];
  const entries = await api.entriesOf(commit, (folder) => folder.startsWith(prefix) || prefix.startsWith(folder), gaps);
  const passes = patternFilter(settings.includePathPatterns, settings.excludePathPatterns);
  const keys = new Set<string>();
  const items = entries
    .filter(({ path }) => `${path}/`.startsWith(prefix) && passes(path) && !isExcluded(`${raw}/${encodePath(path)}`))
    .map((entry): Item => {
      const plain = `${raw}/${encodePath(entry.path)}`;
      // On a site `index.html` and `index.php` are one page. Here they are two files.
      const url = keys.has(pageKey(plain)) ? `${plain}?file=${encodeURIComponent(entry.path)}` : plain;
      keys.add(pageKey(url));
      const message = whyNoPage(entry, settings.capturePaperAssets);
      if (message) return { url, skip: { reason: 'not-a-page', message } };
      return {
        url,
        version: `${settings.ref} ${entry.sha}`,
        file: { repoPath: entry.path, blobSha: entry.sha, commit },
      };
    });
  if (!items.length) {
    const filter = prefix ? `lies under ${prefix} and matches` : 'matches';
    throw new ExtractionError('empty', `No file of ${home} at ${settings.ref} ${filter} the path patterns.`);
  }
  const listing = { startUrl: home, scope: `${raw}/${encodePath(prefix)}`, items, gaps, commit };
  const byAddress = new Map(entries.map((entry) => [`${raw}/${encodePath(entry.path)}`, entry]));
  const address = indexAddressesFor(items, listing.scope).find((one) => byAddress.has(one));
  if (!address) return listing;
  const { path: repoPath, sha: blobSha } = byAddress.get(address)!;
  const { loaded } = await files.download({ repoPath, blobSha, commit });
  return { ...listing, items: inOrderOfIndex(items, decodeText(loaded), address) ?? items };
}

async function loadFile(settings: Settings, item: Item, files: RepositoryFiles): Promise<Content> {
  const [{ url }, file] = [item, fileSchema.parse(item.file)];
  const { loaded, exact } = await files.download(file);
  const warnings = exact ? [] : ['The raw host serves another version than the pinned commit has.'];
  const { repoPath, blobSha } = file;
  const fields = { repoPath, githubRef: settings.ref, ...(exact ? { blobSha } : { version: undefined }) };
  if (namesPdf(url)) return { ...loaded, url, warnings, document: pdfFormat, fields };
  // The type is left to the file's name and bytes, so that the raw host and the API give the same page.
  const conversion = { filePath: repoPath, rootUrl: addressesOf(settings).raw };
  return { bytes: loaded.bytes, contentType: 'text/plain', warnings, conversion, fields };
}

function open(settings: Settings): Source {
  const { repository, home, prefix, raw } = addressesOf(settings);
  const sites = sitesAmong([repository, raw]);
  const owns = onHostsOf(sites);
  const isWhole = !prefix && settings.ref === 'HEAD';
  // Both learn, for the rest of the crawl, what GitHub refuses.
  let api: GitHubApi | undefined;
  let files: RepositoryFiles | undefined;
  const apiFor = ({ load, token }: SourceContext) => (api ??= new GitHubApi(repository, load, token));
  const filesFor = (context: SourceContext) => (files ??= filesOf(settings, apiFor(context), context.load));
  return {
    kind: 'listed',
    address: isWhole ? home : trimmed(`${home}/tree/${encodePath(`${settings.ref}/${prefix}`)}`),
    sites,
    isExact: true,
    repository: { name: settings.repo, ref: settings.ref },
    token: { variable: 'GITHUB_TOKEN', isUsualHost: repository.startsWith(`${GITHUB_API}/`) },
    list: (context) => list(settings, apiFor(context), filesFor(context), context),
    addressesToShare() {
      throw new UsageError('A GitHub repository is read with a token, not through the browser.');
    },
    waitAfter: (loaded, attempt, now) => (owns(loaded.url) ? rateLimitWait(loaded, attempt, now) : undefined),
    read: (item, context) => loadFile(settings, item, filesFor(context)),
    documents: linkedPdfs(settings),
    snapshotPath: (page) =>
      page.repoPath && repositoryFilePath(originalOf(page) ? page.repoPath.replace(/\.pdf$/i, '') : page.repoPath),
  };
}

/** The files of a GitHub repository, all from one commit. */
export const githubTree = sourceType({
  schema,
  form: {
    name: 'GitHub',
    placeholder: 'https://github.com/owner/repo/tree/main/docs',
    hint: 'A public repository. For a private one, use the command with GITHUB_TOKEN.',
    choice: {
      label: 'Only Markdown, reStructuredText, AsciiDoc and text files',
      unticked: { includePathPatterns: [] },
    },
  },
  recognises: ({ host, pathname }) =>
    /^(www\.)?github\.com$/.test(host) && /^(\/[\w.-]+){2}(\/?$|\/tree\/.)/.test(pathname),
  shorthand: /^(?!localhost\/)[\w-]+\/[\w.-]+$|^git@/i,
  keptOnMove: ['includePathPatterns', 'excludePathPatterns'],
  fromText: (text) => ({ ...parseRepositoryUrl(text), includePathPatterns: [DOCUMENTS] }),
  config: { keys: schema.extend(commonKeys), toSettings: (source) => ({ source }) },
  open,
});
