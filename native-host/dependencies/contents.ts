import type { Dependency } from '../../src/engine/sources/settings.ts';

type Contents = Pick<Dependency, 'exact' | 'docs' | 'reference' | 'missing'>;

/** What a dependency's corpus holds, and which part is for exactly its version. It has no word of the package's own. */
export function describeContents({ exact, docs, reference, missing }: Contents): string {
  const lack = missing ? 'the manual could not be fetched' : 'no manual';
  if (docs === 'none') return `exact API reference; ${lack}`;
  if (docs === 'readme') return reference ? `exact API reference and README; ${lack}` : `README only; ${lack}`;
  // An earlier release did not tell a manual from a README.
  const kind = docs ?? 'docs';
  if (exact) return `exact ${kind}${reference ? ' and API reference' : ''}`;
  return `${reference ? 'exact API reference; ' : ''}the ${kind} may be for another version`;
}
