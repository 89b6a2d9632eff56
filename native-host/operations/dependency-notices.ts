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

function aboutReference(
  { name, version, ecosystem, reference, foreignTypes }: Dependency,
  api: Api | undefined,
): string | undefined {
  const [what, where] = [`${name} ${version}`, `The API reference in ${REFERENCE_FOLDER}/`];
  if (foreignTypes)
    return `${where} is not exact: it is from ${foreignTypes}, which is not written for ${what}. Install the types of that version.`;
  if (!api && !reference && ecosystem === 'npm')
    return `${what} has no API reference, since neither it nor an installed @types package declares its types.`;
  if (!api || !reference) return undefined;
  const exported = count(api.entries.filter(({ access }) => access !== 'unexported').length, 'export');
  const from = api.typesFrom ? `${api.typesFrom.name} ${api.typesFrom.version}` : 'the installed files';
  return `${where} is for ${api.typesFrom ? '' : 'exactly '}${what}: ${exported}, read from ${from}.`;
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
  const instead = keepsManual
    ? 'The stored manual stays, and may be for another version.'
    : 'Only what is on disk was written.';
  return [
    isUpgrade && `${now.name} has gone from ${before.version} to ${now.version}.`,
    failure
      ? `Missing: the manual of ${what}. ${failure.replace(/\.?$/, '.')} ${instead}`
      : (isNews || !now.exact) && aboutManual(now, address, isOffline),
    (isNews || now.foreignTypes) && aboutReference(now, api),
  ].filter((notice) => typeof notice === 'string');
}
