/** What a user should know before trusting the hits. */
export interface Doubts {
  /** The words and quoted phrases of the query that no page has. */
  absent: string[];
  /** The names that were searched for in place of some of those. */
  corrected: { typed: string; name: string }[];
  /** Even the best hit lacks much of the query. */
  isWeak: boolean;
}

/** The doubts as sentences. */
export function doubtsText({ absent, corrected, isWeak }: Doubts): string {
  return [
    isWeak && 'The match is weak: the best hit lacks much of the query.',
    absent.length > 0 && `No page has: ${absent.join(', ')}.`,
    ...corrected.map(({ typed, name }) => `Searched for ${name} in place of ${typed}.`),
  ]
    .filter(Boolean)
    .join(' ');
}
