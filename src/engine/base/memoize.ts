const MOST_CACHED = 20_000;
const LONGEST_CACHED = 1000;

/**
 * Caches a function's answer for each text. The key is an interned copy of the text, because a slice of a page would
 * keep the whole page in memory.
 */
export function memoize<Answer extends NonNullable<unknown>>(
  work: (text: string) => Answer,
  most = MOST_CACHED,
  longest = LONGEST_CACHED,
): (text: string) => Answer {
  const known = new Map<string, Answer>();
  return (text) => {
    let answer = known.get(text);
    if (answer !== undefined) return answer;
    if (text.length > longest) return work(text);
    const copy = Object.keys({ __proto__: null, [text]: 0 })[0]!;
    answer = work(copy);
    if (known.size >= most) known.clear();
    known.set(copy, answer);
    return answer;
  };
}

/** The interned copy of a text, which compares by identity and so faster. */
export const intern = memoize((copy) => copy);
