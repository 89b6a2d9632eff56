import { resolve } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import { count } from '../../src/engine/base/plural.ts';
import { afterAlias, namesInQuery } from '../../src/engine/search/names.ts';
import { findSection, guessSection, type Section, sectionAt } from '../../src/engine/search/section.ts';
import { decodeLeniently } from '../../src/engine/url/web-url.ts';
import { CorpusCatalog } from '../corpora/catalog.ts';
import { corpusAround } from '../corpora/find.ts';
import { recordedSection } from '../corpora/fragment.ts';
import { corporaNamed, type LocatedPage, locatePage } from '../corpora/locate.ts';
import { type Provenance, provenanceOf } from '../corpora/provenance.ts';
import type { CorpusReader } from '../corpora/reader.ts';
import { staleText } from '../corpora/stale.ts';
import { standingOf } from '../corpora/standing.ts';
import { catalogWithCorpora, searchCorpora } from './search.ts';

export interface ReadOptions {
  /** Corpus folders, or folders that hold some. The default is the working directory, and the workspace around it. */
  dirs?: string[];
  /** A heading, an anchor, or the name of an option, a setting or a member. */
  section?: string;
  /** The line to begin at. With a section, it picks among those of one name, and among the parts of a long one. */
  line?: number;
}

export interface ReadResult extends Provenance {
  /** The page's file: relative to the working directory if it lies inside it, otherwise absolute. */
  path: string;
  title: string;
  /** The page's source. */
  url: string;
  /** The line of the file on which `text` begins, from 1. */
  line: number;
  text: string;
  /** The page has no such anchor, and `text` is the entry that is named like its end. */
  isGuess?: true;
  /** For a name, the other places that define it, each as `path:line`. */
  namesakes?: string[];
}

/** How the caller's user finds what could not be read. */
export interface Remedies {
  noPage: string;
  noSection: string;
}

const COMMANDS: Remedies = {
  noPage: 'offprint search finds pages and names.',
  noSection: 'Without --section, the whole page is printed.',
};

/** `file.md#slug`, or an address with a fragment that is not the route of a single-page site. */
const WITH_FRAGMENT = /^(.+\.md)#(.+)$|^(https?:.+?)#(?!!?\/)(.+)$/is;
/** As the command prints a hit. */
const WITH_LINE = /^(.+\.md):([1-9]\d*)$/is;
const NAMESAKES = 10;

type Part = Section & Pick<ReadResult, 'isGuess' | 'namesakes'>;

function partsOf(path: string): { page: string; fragment?: string; hitLine?: number } {
  const [, file, line] = WITH_LINE.exec(path) ?? [];
  if (file) return { page: file, hitLine: Number(line) };
  const [page = path, fragment] = WITH_FRAGMENT.exec(path)?.slice(1).filter(Boolean) ?? [];
  return { page, fragment: fragment && `#${decodeLeniently(fragment)}` };
}

function fromLine(file: string, line: number): Section {
  const lines = file.split(/(?<=\n)/);
  if (line > lines.length) throw new UsageError(`line: the page has only ${count(lines.length, 'line')}.`);
  return { line, text: lines.slice(line - 1).join('') };
}

async function sectionIn(located: LocatedPage, section: string, line: number): Promise<Part | undefined> {
  const anchor = section.replace(/^#/, '');
  const found =
    findSection(located.file, section, line, located.page.title) ?? (await recordedSection(located, anchor));
  const guessed = !found && guessSection(located.file, anchor);
  return guessed ? { ...guessed, isGuess: true } : found;
}

/** The best definition of a name, with the others, one to a page. */
async function definitionOf(catalog: CorpusCatalog, corpora: CorpusReader[], name: string) {
  const hits = await searchCorpora(catalog, corpora, name, { limit: NAMESAKES });
  const exported = afterAlias(name);
  const firsts = hits.filter((hit, rank) => hits.findIndex(({ path }) => path === hit.path) === rank);
  const [best, ...others] = firsts.flatMap(({ path, line, title, heading, package: library = '' }) => {
    const located = locatePage(catalog, path);
    const declared = exported && heading.endsWith(` > ${exported}`) ? exported : name;
    const part = located && findSection(located.file, declared, line, `${title} ${located.page.outputPath} ${library}`);
    return part ? [{ located, part }] : [];
  });
  const namesakes = others.map(({ located, part }) => `${located.path}:${part.line}`);
  return best && { ...best, part: { ...best.part, ...(others.length > 0 && { namesakes }) } };
}

/** A stale corpus may be why something is not found. */
async function notFound(catalog: CorpusCatalog, corpora: CorpusReader[], why: string): Promise<UsageError> {
  const standings = await Promise.all(corpora.map((corpus) => standingOf(corpus, catalog.lastSeen)));
  return new UsageError([why, ...standings.flatMap(({ stale }) => (stale ? staleText(stale) : []))].join(' '));
}

async function find(
  catalog: CorpusCatalog,
  path: string,
  { line, ...options }: ReadOptions,
  remedies: Remedies,
): Promise<{ located: LocatedPage; part: Part }> {
  const { page, fragment, hitLine } = partsOf(path);
  const section = options.section ?? fragment;
  const located = locatePage(catalog, page);
  if (located) {
    const first = line ?? hitLine ?? 1;
    const rest = section ? undefined : fromLine(located.file, first);
    const ofHit = rest && hitLine && !line ? sectionAt(located.file, hitLine) : undefined;
    const part = ofHit ?? rest ?? (await sectionIn(located, section!, first));
    if (part) return { located, part };
    throw await notFound(
      catalog,
      [located.corpus],
      `The page has no section ${JSON.stringify(section)}. ${remedies.noSection}`,
    );
  }
  // With a section, the path may be a corpus in which to look up that name.
  const [name, corpora] = section ? [section, corporaNamed(catalog, page)] : [page, catalog.corpora()];
  const isName = corpora.length > 0 && !/\.md$|[/\\]/i.test(name) && (!/\s/.test(name) || namesInQuery(name).isLookup);
  const found = isName && (await definitionOf(catalog, corpora, name));
  if (found) return found;
  const why =
    isName && section
      ? `${page} has no entry ${name}`
      : `${page} is not a page of a corpus${isName ? ', and no entry of that name was found' : ''}`;
  throw await notFound(catalog, isName ? corpora : [], `${why}. ${remedies.noPage}`);
}

export async function readFrom(
  catalog: CorpusCatalog,
  path: string,
  options: ReadOptions,
  remedies: Remedies,
): Promise<ReadResult> {
  const { located, part } = await find(catalog, path, options, remedies);
  const { corpus, page } = located;
  const provenance = provenanceOf(corpus, await standingOf(corpus, catalog.lastSeen), page.sourceUrl);
  return { path: located.path, title: page.title, url: page.sourceUrl, ...provenance, ...part };
}

/** Reads a stored page, or one section of it. `path` is its file, its source URL, an API's operation or a name. */
export async function read(path: string, options: ReadOptions = {}): Promise<ReadResult> {
  const { dirs = [], section, line } = options;
  const isText = (text: unknown) => typeof text === 'string' && text.trim();
  if (!isText(path)) throw new UsageError('path: expected a file, a URL or a name');
  if (section !== undefined && !isText(section))
    throw new UsageError('section: expected a heading, an anchor or a name');
  if (line !== undefined && (!Number.isInteger(line) || line < 1))
    throw new UsageError('line: expected a whole number, 1 or more');
  // A file can be read from anywhere, as a search with `dirs` gives it.
  const around = !dirs.length && /[/\\]/.test(path) && corpusAround(resolve(partsOf(path).page));
  const isElsewhere = around && !new CorpusCatalog([]).corpora().some(({ dir }) => dir === around);
  return readFrom(catalogWithCorpora(isElsewhere ? [around] : dirs), path, options, COMMANDS);
}
