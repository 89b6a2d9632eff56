// Lays an API out as pages of a size that an agent can read.
import { groupBy } from '../../src/engine/base/maps.ts';
import { paragraphs } from '../../src/engine/markdown/text-layout.ts';
import { estimateTokens } from '../../src/engine/markdown/tokens.ts';
import type { Api, ApiEntry } from './api.ts';
import { byAlphabet, byName } from './by-alphabet.ts';
import { codeSpan, contained } from './doc-text.ts';
import { accessLine, entrySections } from './entry-markdown.ts';

export interface ReferencePage {
  /** Its folders and its name. */
  path: string[];
  title: string;
  markdown: string;
}

const PAGE_TOKENS = 8000;
/** In a module of several pages, an export of this size gets a page under its own name. */
const OWN_PAGE_TOKENS = PAGE_TOKENS / 2;

const weighed = <Item extends { text: string }>(item: Item) => ({ ...item, tokens: estimateTokens(item.text) });
const textOf = (items: { text: string }[]): string => items.map(({ text }) => text).join('\n\n');

function page(path: string[], heading: string, ...parts: (string | undefined)[]): ReferencePage {
  return { path, title: heading.replaceAll('`', ''), markdown: `${paragraphs(`# ${heading}`, ...parts)}\n` };
}

function pagesOfLongEntry(entry: ApiEntry, { language }: Api, path: string[]): ReferencePage[] {
  const { head, members } = entrySections(entry, language, 2);
  const [name, home] = [codeSpan(entry.name), codeSpan(entry.modules[0]!)];
  return [
    page(path, `${name} in ${home}`, head),
    ...byAlphabet(members.map(weighed), PAGE_TOKENS).map(({ label, items }) =>
      page(
        [...path, label || 'members'],
        `${name} in ${home}: ${label || 'members'}`,
        accessLine(entry),
        textOf(items),
      ),
    ),
  ];
}

function pagesOfModule(module: string, entries: ApiEntry[], api: Api): ReferencePage[] {
  const path = module
    .replace(/^@[^/]+\//, '')
    .split(api.language === 'python' ? '.' : /[/:]/)
    .filter(Boolean);
  const written = entries.map((entry) => {
    const { head, members } = entrySections(entry, api.language, 3);
    return weighed({ entry, name: entry.name, text: paragraphs(head, textOf(members)) });
  });
  const [home, doc] = [codeSpan(module), contained(api.moduleDocs.get(module) ?? '')];
  if (written.reduce((sum, { tokens }) => sum + tokens, 0) <= PAGE_TOKENS)
    return [page(path, `${home}: API`, doc, textOf(written.toSorted(byName)))];
  const isLong = ({ tokens }: { tokens: number }) => tokens > OWN_PAGE_TOKENS;
  return [
    ...(doc ? [page(path, `${home}: API`, doc)] : []),
    ...byAlphabet(
      written.filter((one) => !isLong(one)),
      PAGE_TOKENS,
    ).map(({ label, items }) =>
      page([...path, `_${label || 'a-z'}`], `${home}: API, ${label || 'a-z'}`, textOf(items)),
    ),
    ...written
      .filter(isLong)
      .sort(byName)
      .flatMap(({ entry, name, text, tokens }) =>
        tokens > PAGE_TOKENS
          ? pagesOfLongEntry(entry, api, [...path, name])
          : page([...path, name], `${codeSpan(name)} in ${home}`, text),
      ),
  ];
}

/** No page names the version, so an upgrade rewrites only those whose exports have changed. `caveat` goes under each title. */
export const referencePages = (api: Api, caveat?: string): ReferencePage[] =>
  [...groupBy(api.entries, ({ modules }) => modules[0])]
    .flatMap(([module, entries]) => pagesOfModule(module, entries, api))
    .map((one) =>
      caveat ? { ...one, markdown: one.markdown.replace('\n', () => `\n\n> [!WARNING]\n> ${caveat}\n`) } : one,
    );
