// What a query may call a manual.

export interface ManualLabel {
  /** The package that it documents, where that is known. */
  packageName?: string;
  title?: string;
  /** The last name in the path of its folder. */
  folder?: string;
}

/** As keys. A part, such as "client" of `@prisma/client`, may as well be a word of the question. */
export interface ManualNames {
  whole: string[];
  parts: string[];
}

/** Endings that people leave out, as in `playwright-core` and `Node.js`. */
const PACKAGING = /^(?:@types\/|python-)|[-./](?:core|js|orm|py|rs|sdk)$/g;
const ANY_MANUAL =
  /^(?:api|contents|docs?|documentation|guides?|home|index|latest|library|manual|overview|reference|the|vendor|www)$/;
/** Where the product's name ends in "Django 3.2 documentation" and in "git(1) Manual Page". */
const AFTER_PRODUCT = /\(|\s+(?:v?\d|docs\b|documentation\b|manual\b|reference\b)/;
/** A folder that is named after its address, as `docs.python.org_3_library` is. */
const NAMED_BY_HOST = /^([a-z][\w.-]*?)\.[a-z]{2,}(?:_|$)/;
const VERSION_ENDING = /(?:@|[-_]v?)\d[\w.-]*$/;

/** The same for "React Query", `react-query` and `react_query`. */
export const keyOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}+#]/gu, '');

const keysOf = (names: string[]): string[] => [
  ...new Set(names.map(keyOf).filter((key) => /\p{L}/u.test(key) && !ANY_MANUAL.test(key))),
];

function spellingsOf(name: string): string[] {
  const short = name.replace(PACKAGING, '');
  return keysOf([short]).length ? [name, short, `${short}js`] : [];
}

function namesOfPackage(name: string): ManualNames {
  const [, scope = '', own = name] = /^@(.+?)\/(.+)/.exec(name) ?? [];
  const words = own.split(/[-_.]/);
  const isCompound = words.length > 1;
  return {
    // `@tanstack/react-query` is also "react-query" and "TanStack Query".
    whole: keysOf([...spellingsOf(name), ...(scope && isCompound ? [own, scope + words.at(-1)] : [])]),
    parts: keysOf([scope, own, words[0]!]),
  };
}

export function manualNames({ packageName, title = '', folder = '' }: ManualLabel): ManualNames {
  if (packageName) return namesOfPackage(packageName.toLowerCase());
  const [product = '', ...more] = title.toLowerCase().replace(/^the /, '').split(AFTER_PRODUCT);
  const place = folder.toLowerCase();
  const ofFolder = NAMED_BY_HOST.exec(place)?.[1]!.split('.') ?? [place.replace(VERSION_ENDING, '')];
  // A title that says no more may be that of the first page alone, such as "Installation".
  return {
    whole: keysOf([...(more.length ? [product] : []), ...ofFolder].flatMap(spellingsOf)),
    parts: keysOf([product]),
  };
}
