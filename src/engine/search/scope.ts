// Which manuals a query is about.
import { keyOf, type ManualNames } from './manual-names.ts';
import type { SearchIndex } from './search-index.ts';
import { termsOf } from './terms.ts';

export interface Manual {
  index: SearchIndex;
  names: ManualNames;
  version?: string;
}

/** A place in a query that names some manuals. */
export interface Mention<One extends Manual = Manual> {
  manuals: One[];
  /** As it was typed. */
  name: string;
  /** What follows the name in "fastify 4" and `fastify@4.2`, if one of the manuals has that version. */
  version?: string;
  /** The query without the name and the version. */
  rest: string;
  /** Its place or its spelling shows that it is meant as a name. */
  isSure: boolean;
}

const MOST_WORDS_IN_NAME = 4;
/** A quoted phrase is one piece, so that no name is taken out of it. */
const PIECE = /["“][^"“”]*["”]|\S+/g;
/** No flag, call or string. It may have a version, a possessive or a sentence's punctuation after it. */
const BARE_NAME = /^[`(]?(@?[\p{L}\p{N}][\p{L}\p{N}_./+#-]*?)(?:@(\d[\w.]*))?(?:['’]s)?[`)]?[.,:;?!]?$/u;
/** The library in `express.static`, `hono/cors` and `serde::Serialize`. */
const QUALIFIER = /^`?((?:@[\w-]+\/)?[\w-]+)(?:[./]|::)\p{L}/u;
const VERSION = /^v?(\d+(?:\.\d+)*)(?:\.x)?[,:?]?$/i;
const BEFORE_NAME = /^(?:in|with|using)$/i;
/** A word that other manuals use more often than once in so many terms is an ordinary one, as "next" and "requests" are. */
const RARE_ONCE_IN = 10_000;

export const hasVersion = ({ version }: Manual, wanted: string): boolean => `${version}.`.startsWith(`${wanted}.`);

function isOrdinary(name: string, others: Manual[]): boolean {
  let [uses, size] = [0, 0];
  for (const { index } of others) {
    uses += index.rowsWith(termsOf(name)).length;
    for (const page of index.pages.values()) size += page.size;
  }
  return uses > 0 && uses * RARE_ONCE_IN > size;
}

function called<One extends Manual>(manuals: One[], name: string): { named: One[]; isWhole: boolean } {
  const having = (kind: keyof ManualNames) => manuals.filter(({ names }) => names[kind].includes(keyOf(name)));
  const whole = having('whole');
  return { named: whole.length ? whole : having('parts'), isWhole: whole.length > 0 };
}

/** The mention that takes up the pieces from `start` to before `end`. */
function mentionAt<One extends Manual>(manuals: One[], pieces: string[], start: number, end: number) {
  const words = pieces.slice(start, end).map((piece) => BARE_NAME.exec(piece));
  if (!words.every((word) => word !== null)) return undefined;
  const name = words.map(([, word]) => word).join(' ');
  const { named, isWhole } = called(manuals, name);
  if (!named.length) return undefined;
  const isSure = isWhole && (!start || BEFORE_NAME.test(pieces[start - 1]!) || /[-@./]/.test(name));
  const others = manuals.filter((manual) => !named.includes(manual));
  if (!isSure && isOrdinary(name, others)) return undefined;
  const [attached, following] = [words.at(-1)![2], VERSION.exec(pieces[end] ?? '')?.[1]];
  const version = [attached, following].find((one) => one && named.some((manual) => hasVersion(manual, one)));
  const rest = pieces.toSpliced(start, end - start + (version && !attached ? 1 : 0)).join(' ');
  return { manuals: named, name, version, rest, isSure };
}

/** Such a name stays in the query, since it is a part of what is looked for. */
function qualifierAt<One extends Manual>(manuals: One[], pieces: string[], at: number): Mention<One> | undefined {
  const name = QUALIFIER.exec(pieces[at]!)?.[1] ?? '';
  const { named, isWhole } = called(manuals, name);
  return isWhole ? { manuals: named, name, rest: pieces.join(' '), isSure: false } : undefined;
}

/** In "hono cors middleware" only Hono is named, even where the package `cors` has a manual too. */
export function mentionsIn<One extends Manual>(manuals: One[], query: string): Mention<One>[] {
  const pieces = query.match(PIECE) ?? [];
  const mentions: Mention<One>[] = [];
  for (let start = 0, end; start < pieces.length; start = end) {
    let mention: Mention<One> | undefined;
    end = Math.min(pieces.length, start + MOST_WORDS_IN_NAME);
    while (!(mention = mentionAt(manuals, pieces, start, end)) && end > start + 1) end--;
    mention ??= qualifierAt(manuals, pieces, start);
    if (mention) mentions.push(mention);
  }
  const sure = mentions.filter(({ isSure }) => isSure);
  return sure.length ? sure : mentions;
}
