// What the summary says of a dependency's corpus.
import { count } from '../../src/engine/base/plural.ts';
import type { Dependency } from '../../src/engine/sources/settings.ts';
import { REFERENCE_FOLDER } from '../reference/address.ts';
import type { Api } from '../reference/api.ts';

function aboutManual({ name, version, exact, docs }: Dependency, address: string, isOffline: boolean): string {
  const what = `${name} ${version}`;
  if (docs === 'manual')
    return exact
      ? `Exact: these are the docs of ${what}.`
      : `Not exact: no docs of ${what} itself were found. These are from ${address}, and may differ.`;
  const next = isOffline
    ? `To look online, run: offprint add ${name}`
    : `If you know its address, run: offprint add ${name} --url ADDRESS`;
  return `No manual of ${what} ${isOffline ? 'is on disk' : 'was found'}${docs === 'readme' ? ', only its README and notes' : ''}. ${next}`;
}

interface Outcome {
  address: string;
  isOffline: boolean;
  api: Api | undefined;
  /** Why the manual of this version is missing. */
  failure?: string;
  keepsManual?: boolean;
}

export function noticesOf(
  now: Dependency,
  before: Dependency | undefined,
  { address, isOffline, api, failure, keepsManual }: Outcome,
): string[] {
  const what = `${now.name} ${now.version}`;
  const isUpgrade = before && before.version !== now.version;
  const isNews =
    !before || isUpgrade || (['docs', 'reference', 'missing', 'url'] as const).some((key) => before[key] !== now[key]);
  const exported = api?.entries.filter(({ access }) => access !== 'unexported').length ?? 0;
  const instead = keepsManual
    ? 'The stored manual stays, and may be for another version.'
    : 'Only what is on disk was written.';
  return [
    isUpgrade && `${now.name} has gone from ${before.version} to ${now.version}.`,
    failure
      ? `Missing: the manual of ${what}. ${failure.replace(/\.?$/, '.')} ${instead} offprint update tries again.`
      : (isNews || !now.exact) && aboutManual(now, address, isOffline),
    isNews &&
      api &&
      `The API reference in ${REFERENCE_FOLDER}/ is for exactly ${what}: ${count(exported, 'export')}, read from the installed files.`,
    isNews &&
      !api &&
      now.ecosystem === 'npm' &&
      `${what} has no API reference, since neither it nor an installed @types package declares its types.`,
  ].filter((notice) => typeof notice === 'string');
}
