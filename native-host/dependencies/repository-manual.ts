// Where in a repository's list of files a package's manual is.
import { groupBy } from '../../src/engine/base/maps.ts';
import { foldersAbove, isChangelog, isReadme, manualFiles } from './manual-files.ts';

export const DOCUMENT_ENDINGS = 'md|mdx|markdown|rst|adoc';
const DOCUMENT = new RegExp(`\\.(${DOCUMENT_ENDINGS})$`, 'i');
const DOCS_FOLDER = /(^|\/)(docs?|documentation|guides?|manual|website|www|site|wiki)\/$/i;
const SAMPLE_PROJECT = /(^|\/)(examples?|demos?|playgrounds?|templates?|benchmarks?|e2e|tests?|fixtures?)\//i;

export const isDocument = (path: string): boolean => DOCUMENT.test(path);

export interface RepositoryManual {
  /** Empty, or with a final slash. */
  folder: string;
  /** Relative to the repository. */
  files: string[];
  /** The folder lies outside the package's own, so it may be about another. */
  isShared: boolean;
}

export const wordsOf = (name: string): string[] => name.toLowerCase().match(/[a-z\d]+/g) ?? [];

export const manualFilesBelow = (folder: string, paths: string[]): string[] =>
  manualFiles(
    paths.filter((path) => path.startsWith(folder)).map((path) => path.slice(folder.length)),
    isDocument,
  ).map((path) => folder + path);

export const pagesAmong = (files: string[]): string[] => files.filter((path) => !isReadme(path) && !isChangelog(path));

/** For `packages/react-query`, a folder `vue/` beside `react/` is about `packages/vue-query`. */
function withoutSiblings(files: string[], home: string, paths: string[]): string[] {
  const [, above = '', own = ''] = /^(.*?)([^/]+)\/$/.exec(home) ?? [];
  const packages = [
    ...new Set(paths.flatMap((path) => (path.startsWith(above) ? path.slice(above.length).split('/')[0]! : []))),
  ];
  const folders = new Set(files.flatMap(foldersAbove));
  const isSiblings = (folder: string) => {
    const [, parent, name] = /^(.*?)([^/]+)\/$/.exec(folder)!;
    const isAbout = (word: string) =>
      word !== name &&
      folders.has(`${parent}${word}/`) &&
      packages.some((one) => one.startsWith(own.replace(word, name!)));
    return wordsOf(own).length > 1 && wordsOf(own).some(isAbout);
  };
  const others = [...folders].filter(isSiblings);
  return files.filter((path) => !others.some((folder) => path.startsWith(folder)));
}

/** The package's own docs first, and then those that the repository has for all its packages. `home` is the package's folder. */
export function manualsAmong(paths: string[], home: string): RepositoryManual[] {
  const all = new Set(paths);
  const docsFolderOf = (path: string) => {
    const folder = foldersAbove(path).find((one) => !home.startsWith(one) && DOCS_FOLDER.test(one));
    const isAnothers = (one: string) =>
      one !== folder && !home.startsWith(one) && (all.has(`${one}package.json`) || SAMPLE_PROJECT.test(one));
    return folder && !foldersAbove(folder).some(isAnothers) ? folder : undefined;
  };
  const largestFirst = [...groupBy(paths.filter(isDocument), docsFolderOf).keys()]
    .map((folder) => [folder, manualFilesBelow(folder, paths)] as const)
    .sort(([, a], [, b]) => b.length - a.length);
  const top = manualFilesBelow(home, paths).filter((path) => !path.includes('/', home.length));
  const [, own = []] = largestFirst.find(([folder]) => folder.startsWith(home)) ?? [];
  const shared = largestFirst.find(([folder]) => !folder.startsWith(home));
  return [
    { folder: home, files: [...top, ...own], isShared: false },
    ...(shared ? [{ folder: shared[0], files: withoutSiblings(shared[1], home, paths), isShared: true }] : []),
  ].filter((manual) => manual.files.length);
}
