/** Every count and share by which a run's replies are judged. */
export const THRESHOLDS = {
  /** How many entries in each kind of doubt have a good page of their site asked for again. */
  doubts: { closed: 1, missing: 1, suspect: 1, thin: 1, lost: 3, failed: 1 },
  /** Before the last page it takes so many doubts in all, and then twice as many each time. */
  earlyDoubts: 4,
  /** So many pages that need a sign-in, and no fewer than the open ones, mean that only the front of a site is public. */
  walled: { atEnd: 5, early: 50 },
  /** A wall links to few pages of the section, and a "not found" page is short. */
  linksOfWall: 3,
  wordsOfSoft404: 400,
  /** A page's size moves by less than this share when only a date or a token in it has changed. */
  sizeNoise: 1 / 3,
  /** A stored page of this size that shrinks to these shares may be an error page. */
  shrunk: { leastTokens: 50, retitled: 1 / 2, sameTitle: 1 / 3 },
  /** A page has lost its text if it keeps less of its phrases, and has either halved or shares so many with others. */
  text: { kept: 0.5, alike: 0.6 },
  /** So many pages that suffer the same at once are an outage: this share of the corpus, within these bounds. */
  many: { share: 0.1, least: 3, most: 20 },
  /** A page below this share of its stored size is asked for again, after this pause. */
  smaller: 0.9,
  secondLookMs: 1000,
  /** A random id or a date may make a page so many tokens longer or shorter. */
  restlessTokens: 20,
  /**
   * The login is checked after so many new pages. So many shared endings are tried for teasers, and so many other pages
   * when the usual one no longer shows the login.
   */
  login: { pages: 30, endings: 5, otherWitnesses: 3 },
  /** How many of the pages that are no longer linked are asked for. */
  unlinkedSamples: 5,
};

export const isMost = (some: number, total: number): boolean => some * 2 > total;

export const isMassLoss = (lost: number, total: number): boolean =>
  lost >= THRESHOLDS.many.least && isMost(lost, total);

export function areMany(some: number, total: number): boolean {
  const { share, least, most } = THRESHOLDS.many;
  return some >= (isMost(some, total) ? 2 : Math.max(least, Math.min(most, total * share)));
}
