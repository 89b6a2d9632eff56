/** Lengths of text, in characters, by which the converter tells one kind of thing from another. */
export const LONGEST = {
  /** A sign, or a number in brackets: "¶", "[12]". */
  mark: 4,
  /** One word, such as "Permalink" or "Zurück". */
  word: 14,
  /** What a button says, such as "Show all 12 options". */
  command: 24,
  /** What a widget or a menu is called, such as "Choose a version of the manual". */
  label: 40,
  /** A page's title or a field's name and type. */
  title: 100,
  /** One line of a wide window: a date, a tagline, a copyright. */
  line: 160,
  /** A notice, a card or a short paragraph. */
  notice: 400,
  /** A box with a few paragraphs, such as a form for feedback with all of its replies. */
  box: 1500,
} as const;

/** How many wrappers a theme may put between an element and the one that gives it its meaning. */
export const WRAPPERS = 3;

/** A list of this many links is more than a pair of page turns, or a remark with two references. */
export const FEWEST_IN_MENU = 3;
