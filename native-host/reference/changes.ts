import { groupBy } from '../../src/engine/base/maps.ts';
import { DEPRECATED_FORM } from './api.ts';
import { entriesIn, type WrittenEntry } from './entry-markdown.ts';

/** Each is the name of an export or a member, with its module in brackets. */
export interface ApiChanges {
  added: string[];
  removed: string[];
  /** Newly so. */
  deprecated: string[];
  /** In their signature. */
  changed: string[];
}

/** Without what a formatter or a comment changes. */
const bare = (signature: string): string =>
  signature
    .replace(/\/\*[^]*?\*\/|(?<=^|\s)(?:\/\/|# ).*/g, '')
    .replace(/[\s;,]|(?<=[=:(<]\s*)\|/g, '')
    .replaceAll('"', "'");

/** The names after `extends`, or in a Python class's brackets. */
const basesOf = ({ signature }: WrittenEntry): string[] =>
  /(?: extends |^class \w+[[(])([^]*)/m.exec(signature)?.[1]!.match(/[\w$]+/g) ?? [];

const asDefault = (name: string): string => name.replace(/^[\w$]+/, 'default');

/** To rename a default export changes nothing for those who import it. */
const asImported = (entry: WrittenEntry): WrittenEntry =>
  entry.isDefault ? { ...entry, name: asDefault(entry.name), owner: entry.owner && asDefault(entry.owner) } : entry;

const idOf = (name: string, module: string): string => (module ? `${name} (${module})` : name);

/** Each entry under every id that it can be imported by. Overloads and a static namesake share one. */
const indexOf = (entries: WrittenEntry[]) =>
  groupBy(
    entries.flatMap((entry) => entry.modules.map((module) => ({ ...entry, id: idOf(entry.name, module) }))),
    ({ id }) => id,
  );

/** Compares the reference's pages that differ between two versions. */
export function apiChanges(oldPages: string[], newPages: string[]): ApiChanges {
  const [older, newer] = [oldPages.flatMap(entriesIn).map(asImported), newPages.flatMap(entriesIn).map(asImported)];
  const [before, after] = [indexOf(older), indexOf(newer)];
  const [oldOwners, newOwners] = [older, newer].map(
    (entries) => new Set(entries.flatMap(({ owner, name, modules }) => modules.map((one) => idOf(owner ?? name, one)))),
  );
  const once = (ids: (string | false | undefined)[]) => [...new Set(ids.filter((id) => typeof id === 'string'))];

  /** A member goes unmentioned where its whole owner has come or gone, or it has only moved to or from a base. */
  function missingFrom(entries: WrittenEntry[], others: typeof before, own: typeof before, owners: Set<string>) {
    return once(
      entries.map(({ name, owner, modules }) => {
        const module = modules.find((one) => !others.has(idOf(name, one)));
        if (module === undefined) return undefined;
        const inherits = (base: string) =>
          others.has(
            idOf(
              name.replace(owner!, () => base),
              module,
            ),
          );
        if (owner && others.get(idOf(owner, module))?.flatMap(basesOf).some(inherits)) return undefined;
        const goesWithOwner = owner && own.has(idOf(owner, module)) && !owners.has(idOf(owner, module));
        return !goesWithOwner && idOf(name, module);
      }),
    );
  }

  const kept = once(
    newer.map(({ name, modules }) => modules.map((one) => idOf(name, one)).find((id) => before.has(id))),
  );
  // It may be deprecated in one overload alone.
  const deprecation = (entries: WrittenEntry[]) =>
    entries.every(({ isDeprecated }) => isDeprecated)
      ? 2
      : +entries.some(({ signature }) => signature.includes(DEPRECATED_FORM));
  const signatureOf = (entries: WrittenEntry[]) => bare(entries.map(({ signature }) => signature).join('\n'));
  return {
    added: missingFrom(newer, before, after, oldOwners!),
    removed: missingFrom(older, after, before, newOwners!),
    deprecated: kept.filter((id) => deprecation(after.get(id)!) > deprecation(before.get(id)!)),
    changed: kept.filter((id) => signatureOf(after.get(id)!) !== signatureOf(before.get(id)!)),
  };
}
