const MOST_CACHED = 20_000;
const LONGEST_CACHED = 1000;

/**
 * Makes a function that works out its answer once for each text. The text is kept, and handed to `work`, as the
 * JavaScript engine's one copy of it, like the name of a property: unlike a slice, that keeps no page in memory.
 */
export function memoize<Answer extends string | number | boolean>(
  work: (text: string) => Answer,
): (text: string) => Answer {
  const known = new Map<string, Answer>();
  return (text) => {
    let answer = known.get(text);
    if (answer !== undefined) return answer;
    if (text.length > LONGEST_CACHED) return work(text);
    const copy = Object.keys({ [text]: 0 })[0]!;
    answer = work(copy);
    if (known.size >= MOST_CACHED) known.clear();
    known.set(copy, answer);
    return answer;
  };
}

/** That one copy of a text. It compares by identity, which is fast. */
export const intern = memoize((copy) => copy);
