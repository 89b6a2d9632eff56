import { scanPage } from './entries.ts';
import { lastSegment, titleAsName } from './names.ts';
import { type SideKind, sideKindOf } from './page-kind.ts';
import { linkContexts } from './page-links.ts';
import { type Passage, passagesOf } from './passages.ts';
import { termsOf } from './terms.ts';

/** What the index keeps of one page. */
export interface PageRows {
  passages: { passage: Passage; terms: string[]; names: string[] }[];
  titleTerms: string[];
  /** The terms with which it speaks of each other file, by path. */
  links: Map<string, string[]>;
  sideKind?: SideKind;
}

const distinctTerms = (text: string): string[] => [...new Set(termsOf(text))];

export function rowsOf(path: string, title: string, file: string): PageRows {
  const page = scanPage(file);
  let size = 0;
  const passages = [...passagesOf(page)].map(({ passage, text }) => {
    const { kind, trail, names, listed } = passage;
    const visible = text();
    size += visible.length;
    // What the passage is about counts twice, and reaches the later parts of a long section.
    const subject = distinctTerms([...(kind === 'signature' ? [] : trail.slice(-1)), ...names].join(' '));
    const declared = [...names, ...listed.map(([name]) => name)].map(lastSegment);
    return { passage, terms: [...termsOf(visible), ...subject], names: [...new Set(declared)] };
  });
  if (titleAsName(title)) passages[0]?.names.push(titleAsName(title));
  const { said, labels } = linkContexts(page, path);
  return {
    passages,
    titleTerms: distinctTerms(`${title} ${path.replace(/\.md$/, '')}`),
    links: new Map([...said].map(([target, contexts]) => [target, distinctTerms(contexts.join(' '))])),
    sideKind: sideKindOf(page, { path, title, size, labels }),
  };
}
