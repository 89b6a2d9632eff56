import type { Dependency } from '../../src/engine/sources/settings.ts';

type Contents = Pick<Dependency, 'exact' | 'docs' | 'reference' | 'foreignTypes' | 'missing'>;

/** What a dependency's corpus holds, and which part is for exactly its version. It has no word of the package's own. */
export function describeContents({ exact, docs, reference, foreignTypes, missing }: Contents): string {
  const api = foreignTypes ? 'API reference of another version' : 'exact API reference';
  const lack = missing ? 'the manual could not be fetched' : 'no manual';
  if (docs === 'none') return `${api}; ${lack}`;
  if (docs === 'readme') return reference ? `${api} and README; ${lack}` : `README only; ${lack}`;
  // An earlier release did not tell a manual from a README.
  const kind = docs ?? 'docs';
  if (exact) return `exact ${kind}${!reference ? '' : foreignTypes ? `; ${api}` : ' and API reference'}`;
  return `${reference ? `${api}; ` : ''}the ${kind} may be for another version`;
}
