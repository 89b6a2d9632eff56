import distance from 'damerau-levenshtein';
import type { SearchIndex } from './search-index.ts';

/** From these lengths on, a name may have one wrong letter, and two. A shorter one is near too many others. */
const TOLERANT_FROM = [4, 9];

/** The declared name that `segment` most likely is a misspelling of. */
export function nearestName(indexes: SearchIndex[], segment: string): string | undefined {
  const most = TOLERANT_FROM.filter((length) => segment.length >= length).length;
  if (!most) return undefined;
  const typed = segment.toLowerCase();
  const letters = new Set(typed);
  const near = indexes
    .flatMap((index) => index.namesOfLength(segment.length - most, segment.length + most))
    .filter(([name]) => [...name.toLowerCase()].filter((letter) => !letters.has(letter)).length <= most)
    .map(([name, times]) => ({ name, times, steps: distance(typed, name.toLowerCase()).steps }))
    .filter(({ steps }) => steps <= most);
  // Of equally near names, one with the same letters in another order is the likeliest.
  const surplus = ({ name }: { name: string }) => Math.abs(name.length - segment.length);
  return near.sort((a, b) => a.steps - b.steps || surplus(a) - surplus(b) || b.times - a.times)[0]?.name;
}
