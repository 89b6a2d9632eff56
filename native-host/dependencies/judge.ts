// Whether some pages are a package's manual, by how much of what the package exports they name.

/** A manual explains what matters and leaves the rest to a reference, so it names only some of the exports. */
const MANUAL_SHARE = 0.25;
/** A README stands for a manual only if little is left to look up, or if it names as much as a manual would. */
const README_SHARE = 2 / 3;
const MANY_NAMES = 40;
/** So many pages of the package's own are a manual whatever they name, as a compiler's or a command's are. */
export const MANY_PAGES = 10;

function countNamed(names: string[], texts: string[]): number {
  // A link only says that the explanation is elsewhere.
  const words = new Set(
    texts.flatMap(
      (text) =>
        text
          .replace(/\[[^\]\n]*\]\([^)\n]*\)/g, '')
          .replaceAll('\\_', '_')
          .match(/\w+/g) ?? [],
    ),
  );
  return names.filter((name) => words.has(name)).length;
}

/** Without names there is no evidence against them. */
export const namesEnough = (names: string[], texts: string[]): boolean =>
  countNamed(names, texts) >= Math.min(names.length * MANUAL_SHARE, MANY_NAMES);

export const namesNearlyAll = (names: string[], texts: string[]): boolean =>
  names.length > 0 &&
  countNamed(names, texts) >= Math.min(names.length * README_SHARE, Math.max(MANY_NAMES, names.length * MANUAL_SHARE));
