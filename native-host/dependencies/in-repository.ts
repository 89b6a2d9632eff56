// Looks for a package's manual on GitHub, with two calls of its API where the first tag exists.
import { toText } from '../../src/engine/base/bytes.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import type { Load } from '../../src/engine/load/retry.ts';
import { sourceFor, sourceSchema } from '../../src/engine/sources/index.ts';
import { GitHubApi } from '../../src/engine/sources/listed/github/api.ts';
import { apiAddressOf, filesOf, whyNoPage } from '../../src/engine/sources/listed/github/index.ts';
import { parseRepositoryUrl } from '../../src/engine/sources/listed/github/repository-url.ts';
import { asListed } from '../../src/engine/sources/source.ts';
import { patternFor } from '../../src/engine/url/patterns.ts';
import { environmentToken } from '../loaders/headers.ts';
import type { FoundDocs, Installed, Lead } from './ecosystem.ts';
import { MANY_PAGES, namesEnough, namesNearlyAll } from './judge.ts';
import { fewestPlaces, isChangelog } from './manual-files.ts';
import {
  DOCUMENT_ENDINGS,
  isDocument,
  manualFilesBelow,
  manualsAmong,
  pagesAmong,
  type RepositoryManual,
  wordsOf,
} from './repository-manual.ts';

/** The pages that are read to judge a folder. The crawl does not ask for them again. */
const MOST_SAMPLED = 20;

type RepositoryLead = Lead & { kind: 'repository' };

function refsFor(lead: RepositoryLead, { publishedAs: name, version }: Installed, repository: string): string[] {
  if (lead.manual) return ['HEAD'];
  const short = name.replace(/^@.*\//, '');
  const [own, shared] = [
    [`${name}@${version}`, `${short}@${version}`, `${short}-v${version}`],
    [`v${version}`, version],
  ];
  // In a repository of many packages, a bare version may be another package's.
  const isOneOfMany = lead.folder && name !== repository;
  return [...new Set([...(isOneOfMany ? [...own, ...shared] : [...shared, ...own]), lead.commit ?? version])];
}

const asPattern = (place: string): string =>
  place.endsWith('/') ? `${patternFor(place).slice(0, -1)}.*\\.(${DOCUMENT_ENDINGS})$` : patternFor(place);

/** What it finds is `readme` where the pages name too few of `names`. */
export async function inRepository(
  lead: RepositoryLead,
  installed: Installed,
  names: string[],
  load: Load,
): Promise<FoundDocs | undefined> {
  const repository = tryOr(() => sourceSchema.parse(parseRepositoryUrl(lead.url)), undefined);
  if (repository?.type !== 'github-tree') return undefined;
  const opened = sourceFor(repository);
  const token = asListed(opened).token?.isUsualHost ? environmentToken(opened, {}) : undefined;
  const api = new GitHubApi(apiAddressOf(repository), load, token);
  let [ref, commit] = ['', undefined as string | undefined];
  for (ref of refsFor(lead, installed, repository.repo)) if ((commit = await api.commitIfThere(ref))) break;
  if (!commit) return undefined;
  const home = lead.folder ? lead.folder.replace(/\/?$/, '/') : '';
  const leadsToDocs = (folder: string) =>
    folder.startsWith(home) || home.startsWith(folder) || folder.startsWith('docs/');
  const entries = (await api.entriesOf(commit, leadsToDocs, [])).filter((entry) => !whyNoPage(entry));
  const blobs = new Map(entries.map(({ path, sha }) => [path, sha]));
  const paths = [...blobs.keys()];

  const found = ({ folder, files }: Omit<RepositoryManual, 'isShared'>, docs: FoundDocs['docs']): FoundDocs => {
    const includePathPatterns = fewestPlaces(files, paths.filter(isDocument)).map(asPattern);
    const source = { ...repository, ref, folder: folder.slice(0, -1) || undefined, includePathPatterns };
    return { settings: { source }, exact: !lead.manual, docs };
  };
  if (lead.manual) {
    const { within } = lead.manual;
    const files = manualFilesBelow(home, paths).filter(
      (path) => within?.some((one) => path.startsWith(`${home}${one}/`)) ?? true,
    );
    return files.length ? found({ folder: home, files }, 'manual') : undefined;
  }

  const download = filesOf({ ...repository, ref }, api, load);
  const isAboutApi = (path: string) => /api|reference/i.test(path) || names.some((name) => path.includes(name));
  async function sampleOf(files: string[]): Promise<string[]> {
    const texts = [files.join('\n')];
    for (const repoPath of files.toSorted((a, b) => +isAboutApi(b) - +isAboutApi(a)).slice(0, MOST_SAMPLED))
      texts.push(
        toText((await download.download({ repoPath, blobSha: blobs.get(repoPath)!, commit: commit! })).loaded.bytes),
      );
    return texts;
  }

  const isNamesake = wordsOf(repository.repo).every((word) => wordsOf(installed.publishedAs).includes(word));
  async function isManual({ files, isShared }: RepositoryManual): Promise<boolean> {
    const pages = pagesAmong(files);
    if (!pages.length) return false;
    if ((!isShared || isNamesake) && (pages.length >= MANY_PAGES || !names.length)) return true;
    const texts = await sampleOf(pages);
    if (isShared && !texts.some((text) => text.includes(installed.publishedAs))) return false;
    if (namesEnough(names, texts)) return true;
    return (
      !isShared &&
      namesNearlyAll(names, [
        ...texts,
        ...(await sampleOf(files.filter((path) => !pages.includes(path) && !isChangelog(path)))),
      ])
    );
  }

  const candidates = manualsAmong(paths, home);
  const size = ({ files }: RepositoryManual) => Math.min(pagesAmong(files).length, MANY_PAGES);
  for (const candidate of candidates.toSorted((a, b) => size(b) - size(a)))
    if (await isManual(candidate)) return found(candidate, 'manual');
  const own = candidates.find(({ isShared }) => !isShared);
  return own && found(own, 'readme');
}
