// Which of a package's or a repository's files are its manual, by their paths alone.
import { groupBy } from '../../src/engine/base/maps.ts';
import { MANIFEST } from '../../src/engine/corpus/files/manifest.ts';
import { SOURCE_RECORD } from '../../src/engine/corpus/files/untracked.ts';

/** Deeper in a manual, most of these names are subjects: `api/test/`, `guide/i18n/`, `reference/team.md`. */
const NO_MANUAL = [
  /(^|\/)(\.|(node_modules|__\w+__|_?blog|versioned_docs)\/)/,
  /(^|\/)((un)?licen[cs]es?|copying|third.?party.?(notices?|licen[cs]es?)|code.of.conduct|contributing)([._-][\w-]+)?\.\w+$/i,
  /(^|\/)(AGENTS|CLAUDE|GEMINI|NOTICE|SECURITY|SUPPORT|AUTHORS)\.\w+$/,
  /(^|(^|\/)docs?\/)((community|contribut(ing|e|ors)|_posts)\/|(governance|maintainers|contributors|sponsors|backers|acknowledge?ments|team|blog)\.\w+$)/i,
  /^((tests?|fixtures?|vendor|public|i18n|translations?)\/|security\.\w+$)/i,
];
const README = /(^|\/)readme[^/]*$/i;
const CHANGELOG = /(^|\/)(change.?log|changes|history|news|release.?notes|releases)(\.\w+)?$/i;
const LANGUAGE_TAG = /^([a-z]{2})(?:[-_]([a-z]{2}|han[st]))?$/i;
const LANGUAGES = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

export const isReadme = (path: string): boolean => README.test(path);
export const isChangelog = (path: string): boolean => CHANGELOG.test(path);

export const foldersAbove = (path: string): string[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));

/** A tag such as `zh-cn` or `ko-KR` is sure. Two letters alone, such as `os` or `ts`, may as well be a subject. */
function languageOf(name: string): 'sure' | 'perhaps' | undefined {
  const [, language, region] = LANGUAGE_TAG.exec(name) ?? [];
  if (!language || /^en$/i.test(language) || !LANGUAGES.of(language)) return undefined;
  return region && (/^(zh|pt)$/i.test(language) || /^[A-Z]/.test(region)) ? 'sure' : 'perhaps';
}

/** A folder that is named after a language and mostly repeats the paths of the English pages, and a file such as `guide.ja.md`. */
function withoutTranslations(paths: string[]): string[] {
  const all = new Set(paths.map((path) => path.toLowerCase()));
  const inFolders = groupBy(
    paths.flatMap((path) => foldersAbove(path).map((folder) => ({ folder, path }))),
    ({ folder }) => folder,
  );
  const translated = [...inFolders].filter(([folder, files]) => {
    const [, parent, name] = /^(.*?)([^/]+)\/$/.exec(folder)!;
    const hasOriginal = ({ path }: { path: string }) =>
      ['', 'en/', 'en-us/'].some((english) => all.has((parent + english + path.slice(folder.length)).toLowerCase()));
    const language = languageOf(name!);
    const hasOthers = paths.some((path) => path.startsWith(parent!) && !path.startsWith(folder));
    return language && hasOthers && (language === 'sure' || files.filter(hasOriginal).length * 2 > files.length);
  });
  return paths.filter((path) => {
    const [, stem, tag = '', ending] = /^(.*?[^/])[._-]([a-z]{2}(?:[-_][a-z]{2,4})?)(\.\w+)$/i.exec(path) ?? [];
    const language = languageOf(tag);
    const isCopy = language === 'sure' || (language && all.has(`${stem}${ending}`.toLowerCase()));
    return !isCopy && !translated.some(([folder]) => path.startsWith(folder));
  });
}

/** `files` is everything below one folder. A corpus that Offprint wrote there holds some other package's docs. */
export function manualFiles(files: string[], isDocument: (path: string) => boolean): string[] {
  const corpora = files.flatMap((path) =>
    [MANIFEST, SOURCE_RECORD].flatMap((name) => (`/${path}`.endsWith(`/${name}`) ? path.slice(0, -name.length) : [])),
  );
  return withoutTranslations(
    files.filter(
      (path) =>
        isDocument(path) &&
        !NO_MANUAL.some((other) => other.test(path)) &&
        !corpora.some((folder) => path.startsWith(folder)),
    ),
  );
}

/** The fewest files and folders, the latter with a final slash, that hold all of `kept` and no other of `documents`. */
export function fewestPlaces(kept: string[], documents: string[]): string[] {
  const isKept = new Set(kept);
  const mixed = new Set(documents.filter((path) => !isKept.has(path)).flatMap(foldersAbove));
  return [...new Set(kept.map((path) => foldersAbove(path).find((folder) => !mixed.has(folder)) ?? path))].sort();
}
