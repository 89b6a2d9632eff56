import { queryTerms } from './query.ts';
import { isStopWord, termsOf, TOKEN, UNSPACED_RUN } from './terms.ts';

/** Cuts a text into the words that a query matches and what lies between them. */
export function matchingParts(text: string, query: string): { text: string; matches: boolean }[] {
  const wanted = queryTerms(query);
  const marked = new Array<boolean>(text.length).fill(false);
  const spaced = text.replace(UNSPACED_RUN, (run, start: number) => {
    for (const term of wanted)
      for (let at = run.indexOf(term); at >= 0; at = run.indexOf(term, at + 1))
        marked.fill(true, start + at, start + at + term.length);
    return ' '.repeat(run.length);
  });
  for (const { 0: token, index } of spaced.matchAll(TOKEN))
    if (!isStopWord(token) && termsOf(token).some((term) => wanted.has(term)))
      marked.fill(true, index, index + token.length);
  const starts = marked.flatMap((matches, at) => (matches === marked[at - 1] ? [] : [at]));
  return starts.map((start, i) => ({ text: text.slice(start, starts[i + 1]), matches: marked[start]! }));
}
