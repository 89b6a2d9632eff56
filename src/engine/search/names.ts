import { segmentsOfName, NAME_TOKEN } from './terms.ts';

const TYPE_WORDS = 'class|struct|interface|enum|trait|exception|type|typedef|namespace|module|impl|protocol';
const DECLARES_TYPE = new RegExp(String.raw`^(?:[a-z]+ )*(?:${TYPE_WORDS}) `);
const KEYWORD = new RegExp(
  `^(?:${TYPE_WORDS}|abstract|abstractmethod|async|await|awaitable|classmethod|const|coroutine|def|export|extern|final|fn|func|function|let|new|property|pub|public|readonly|static|staticmethod|template|val|var|with)$`,
);
const GENERICS = /<[^<>]*>/g;
const LONGEST_SIGNATURE = 400;

export const tokensOf = (text: string): string[] => text.match(NAME_TOKEN) ?? [];
/** A placeholder between dots, as in `branch.<name>.remote`, is a part of the name. */
const withoutGenerics = (text: string): string =>
  text
    .replace(/(?<=\.)<(\w+)>/g, '$1')
    .replace(GENERICS, '')
    .replace(GENERICS, '');

/** Whether a token could hardly be a word of prose. */
export const looksLikeCode = (token: string): boolean =>
  /^-|_|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}/u.test(token) || (segmentsOfName(token).length > 1 && /\p{L}{2}/u.test(token));

export const declaresType = (signature: string): boolean => DECLARES_TYPE.test(signature);

/** The names that a signature declares: `json.dumps` for `json.dumps(obj, …)`, both flags for `-o, --output FILE`. */
export function declaredNames(signature: string): string[] {
  const text = withoutGenerics(signature.slice(0, LONGEST_SIGNATURE));
  const flags = text.startsWith('-') && tokensOf(text.replace(/--\[no-\]([\w-]+)/g, '--$1 --no-$1'));
  if (flags) return flags.filter((token) => token.startsWith('-'));
  const candidates = [...text.split(/ = |: /)[0]!.matchAll(NAME_TOKEN)];
  // Go writes a method's receiver in brackets between the keyword and the name, but with a space before them.
  const called = candidates.find(({ 0: token, index }) => text[index + token.length] === '(');
  return (called ?? candidates.find(([token]) => !KEYWORD.test(token)) ?? candidates.at(-1))?.slice(0, 1) ?? [];
}

/** The names in a term that is not set as code: its flags, or itself if it is one word. */
export function termNames(term: string): string[] {
  const tokens = tokensOf(withoutGenerics(term).replace(/[(=].*/s, ''));
  return term.startsWith('-') ? declaredNames(term) : tokens.length === 1 ? tokens : [];
}

/** `SSLProtocol all` may show how a setting is written, but as well be one example of it. */
export const mayBeExample = (signature: string): boolean =>
  /^[\w.]+ +[^\s(=:→]/.test(signature) && signature.startsWith(`${declaredNames(signature)[0]} `);

/** The words of a heading, without its number, its arguments or what follows a dash. */
export const headingWords = (text: string): string[] =>
  tokensOf(
    withoutGenerics(text.slice(0, LONGEST_SIGNATURE))
      .replace(/^\(?\d[\d.]*\)? /, '')
      .replace(/\(.*| [—–-] .*/s, ''),
  );

/**
 * The names that a heading introduces, and how many other words it has. `code` holds its code spans. Of two words,
 * the one that `labels` counts more often, such as "Directive", only says what the other is.
 */
export function headingNames(
  text: string,
  code: string[],
  labels: Map<string, number>,
): { names: string[]; others: number } {
  const all = headingWords(text);
  const [first = 0, second = 0] = all.map((word) => labels.get(word) ?? 0);
  const isLabelled = all.length === 2 && first !== second && Math.max(first, second) > 1;
  const words = isLabelled ? [all[first < second ? 0 : 1]!] : all;
  const spelled =
    words.length === 1 ? words : tokensOf(withoutGenerics(text).replace(/(?<!^)\(.*/s, '')).filter(looksLikeCode);
  const names = [...new Set([...code.flatMap(declaredNames), ...spelled])];
  // "Static method:" only says what kind of name follows.
  const known = new Set([...names, ...code.flatMap(tokensOf), ...tokensOf(/^[\p{L} ]+: /u.exec(text)?.[0] ?? '')]);
  return { names, others: words.filter((word) => !known.has(word)).length };
}

/** The API names in a query, and whether it is nothing but one name, perhaps written as a call. */
export function namesInQuery(query: string): { names: string[]; isLookup: boolean } {
  const text = withoutGenerics(query.normalize('NFKC'));
  const alone = tokensOf(text.replace(/(?<=\S)\(.*\)/s, ''));
  if (alone.length === 1) return { names: alone, isLookup: true };
  const marked = [...text.matchAll(NAME_TOKEN)].filter(
    ({ 0: token, index }) => looksLikeCode(token) || /[`(]/.test(text[index + token.length] ?? ''),
  );
  return { names: marked.map(([token]) => token), isLookup: false };
}

/** `$PATH` is also asked for as PATH. */
export const withoutSigil = (segment: string): string => segment.replace(/^\$+(?=[^$])/, '');

export const lastSegment = (name: string): string => withoutSigil(segmentsOfName(name).at(-1)!);

/** A title of several words, such as `POST /pets/{id}`, as a name for its page. Empty for one word, which is a name already. */
export function titleAsName(title: string): string {
  const words = tokensOf(title.normalize('NFKC').toLowerCase());
  return words.length > 1 ? words.join(' ') : '';
}

/** `object` for `z.object`, whose qualifier may be a variable or the name under which a module was imported. */
export const afterAlias = (name: string): string | undefined => /^\p{Ll}+\.([\p{L}\p{N}_$]+)$/u.exec(name)?.[1];
