// What a package exports, in any language.

export interface Described {
  name: string;
  /** Its declarations as code, one for each overload. */
  signatures: string[];
  /** Markdown. */
  doc: string;
  /** The reason, which may be empty. Missing where it is not deprecated. */
  deprecated?: string;
}

/** It stands before the signature of an overload that is deprecated while others are not. */
export const DEPRECATED_FORM = '/** @deprecated */ ';

export interface ApiEntry extends Described {
  /** The modules that export it, the plainest first. For one that none exports, the module whose exports refer to it. */
  modules: string[];
  /** The statement that imports it from the first of them, or else why there is none. */
  access: { statement: string } | 'global' | 'unexported';
  /** It exists when the program runs, as a type does not. */
  isValue: boolean;
  members: Described[];
}

export interface Api {
  language: 'ts' | 'python';
  entries: ApiEntry[];
  /** What modules say of themselves, as Markdown. */
  moduleDocs: Map<string, string>;
  /** The package of types that it was read from, where that is not the package itself. */
  typesFrom?: { name: string; version: string };
}

/** For a further name of one thing, whose description and members are given once. */
export const asOtherName = (entry: ApiEntry, first: string): ApiEntry => ({
  ...entry,
  doc: `Another name for \`${first}\`.`,
  members: [],
});

/** Where the types are written for another release, which for 0.x is another minor one, the package that has them. */
export function foreignTypes({ typesFrom }: Api, version: string): string | undefined {
  const releaseOf = (full: string) => /^(0\.)?\d+/.exec(full)?.[0];
  return typesFrom && releaseOf(typesFrom.version) !== releaseOf(version)
    ? `${typesFrom.name} ${typesFrom.version}`
    : undefined;
}

/** Below this, a text could name them all by showing one call. */
const FEWEST_TELLING = 8;

/** The names that a manual of the package would have to use: its main module's values, and their members if those are few. */
export function tellingNames({ entries }: Api): string[] {
  const exported = entries.filter((one) => one.access !== 'unexported' && one.deprecated === undefined);
  const main = exported.filter(({ modules }) => modules[0] === exported[0]!.modules[0]);
  const namesOf = (some: Described[]) => [
    ...new Set(some.map(({ name }) => name.split('.').at(-1)!).filter((name) => /^[a-z]\w{2,}$/i.test(name))),
  ];
  const values = main.filter(({ isValue }) => isValue);
  const names = namesOf(values);
  return names.length >= FEWEST_TELLING ? names : namesOf([...values, ...main.flatMap(({ members }) => members)]);
}
