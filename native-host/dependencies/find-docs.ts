// Follows a package's leads until one gives its docs.
import { FetchError, UsageError } from '../../src/engine/base/errors.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { isTransientStatus, type Load } from '../../src/engine/load/retry.ts';
import { httpError } from '../../src/engine/read/reply.ts';
import { GitHubApi } from '../../src/engine/sources/listed/github/api.ts';
import { apiAddressOf } from '../../src/engine/sources/listed/github/index.ts';
import { parseRepositoryUrl } from '../../src/engine/sources/listed/github/repository-url.ts';
import { DEFAULT_SOURCE, LOCAL_SOURCE, sourceFor, sourceSchema } from '../../src/engine/sources/index.ts';
import type { CrawlSettingsInput } from '../../src/engine/sources/settings.ts';
import { asListed } from '../../src/engine/sources/source.ts';
import { patternFilter } from '../../src/engine/url/patterns.ts';
import { environmentToken } from '../loaders/headers.ts';
import type { Installed, Lead } from './ecosystem.ts';
import { siteAt } from './versioned-site.ts';

const DOCUMENTS = ['(?i)\\.(md|mdx|markdown|rst|adoc)$'];
const NO_DOCUMENTS = [
  '(?i)(^|/)(\\.|node_modules/|tests?/|__\\w+__/|fixtures?/|vendor/|licen[cs]e|code.of.conduct|contributing)',
];
/** Read the Docs asks for fewer than four requests a second. */
const GENTLY = { concurrency: 2, delayMs: 600 };

export interface FoundDocs {
  settings: CrawlSettingsInput;
  /** They are the docs of the installed version. */
  exact: boolean;
  /** The folder that they are read from. */
  root?: string;
  /** Only the disk had any, after a site or a repository was asked in vain. */
  isLastResort?: boolean;
}

async function inRepository(
  lead: Lead & { kind: 'repository' },
  { name, version }: Installed,
  load: Load,
): Promise<FoundDocs | undefined> {
  const patterns = { includePathPatterns: DOCUMENTS, excludePathPatterns: NO_DOCUMENTS };
  const repository = tryOr(() => sourceSchema.parse({ ...parseRepositoryUrl(lead.url), ...patterns }), undefined);
  if (repository?.type !== 'github-tree') return undefined;
  const source = sourceFor(repository);
  const api = new GitHubApi(
    apiAddressOf(repository),
    load,
    asListed(source).token?.isUsualHost ? environmentToken(source, {}) : undefined,
  );
  const short = name.replace(/^@.*\//, '');
  const [own, shared] = [
    [`${name}@${version}`, `${short}@${version}`, `${short}-v${version}`],
    [`v${version}`, version],
  ];
  // In a repository of many packages, a bare version may be another package's.
  for (const ref of new Set([...(lead.folder ? [...own, ...shared] : [...shared, ...own]), lead.commit ?? version])) {
    const commit = await api.commitIfThere(ref);
    if (!commit) continue;
    const prefix = lead.folder ? `${lead.folder.replace(/\/$/, '')}/` : '';
    const files = await api.entriesOf(commit, (folder) => folder.startsWith(prefix) || prefix.startsWith(folder), []);
    const isDocument = patternFilter(DOCUMENTS, NO_DOCUMENTS);
    if (!files.some(({ path }) => path.startsWith(prefix) && isDocument(path))) return undefined;
    return { settings: { source: { ...repository, ref, folder: lead.folder } }, exact: true };
  }
  return undefined;
}

async function follow(lead: Lead, installed: Installed, load: Load): Promise<FoundDocs | undefined> {
  if (lead.kind === 'shipped')
    return {
      settings: { source: { type: LOCAL_SOURCE, name: installed.name, within: lead.within }, delayMs: 0 },
      exact: true,
      root: lead.root,
    };
  if (lead.kind === 'repository') return inRepository(lead, installed, load);
  if (lead.kind === 'docs.rs') {
    // Where a build has failed, docs.rs forwards to the crate's own page.
    const { status, url } = await load(lead.url);
    if (status !== 200 || !url.startsWith(lead.url)) return undefined;
    return {
      settings: { source: { type: DEFAULT_SOURCE, url, limit: new URL('.', url).href }, concurrency: 4 },
      exact: true,
    };
  }
  const place = await siteAt(lead.url, installed.version, load);
  if (!place) return undefined;
  const isReadTheDocs = /\.readthedocs\.(io|org)$/.test(new URL(place.url).hostname);
  return {
    settings: { source: { type: DEFAULT_SOURCE, url: place.url, limit: place.limit }, ...(isReadTheDocs && GENTLY) },
    exact: place.exact,
  };
}

export function describeLead(lead: Lead, version: string): string {
  if (lead.kind === 'shipped') return `the files that it ships (${lead.within.join(', ')})`;
  if (lead.kind === 'repository') return `${lead.url} at the tag of ${version}`;
  return lead.kind === 'site' ? `${lead.url}, at ${version} if the site has it` : lead.url;
}

/** Without `load`, only what is on disk counts. An outage is thrown, so that it never makes a worse lead the choice. */
export async function findDocs(installed: Installed, load?: Load): Promise<FoundDocs> {
  const leads = installed.leads.filter(({ kind }) => load || kind === 'shipped');
  const loadOrThrow: Load = async (url, request) => {
    const loaded = await load!(url, { expect: 'anything', ...request });
    if (isTransientStatus(loaded.status)) throw httpError(loaded);
    return loaded;
  };
  for (const lead of leads) {
    const found = await follow(lead, installed, loadOrThrow);
    if (found) return { ...found, isLastResort: !!found.root && lead !== leads[0] };
  }
  const what = `${installed.name} ${installed.version}`;
  if (!load) throw new UsageError(`${what} has no docs on disk.`);
  const tried = leads.length
    ? `Tried: ${leads.map((lead) => describeLead(lead, installed.version)).join('; ')}.`
    : 'Its metadata names no site or repository.';
  throw new FetchError('http', `No docs were found for ${what}. ${tried} If you know their address, crawl that.`);
}
