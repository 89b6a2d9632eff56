// Of several versions of one manual, a search takes one. Their hits would otherwise alternate.
import { hasVersion, type Manual, type Mention } from './scope.ts';

export interface VersionedManual extends Manual {
  /** The same for all versions of one package. */
  packageId?: string;
  /** Whether it stands for the version installed in the folder that the user works in, or elsewhere in the project. */
  installed?: 'here' | 'elsewhere';
}

const PREFERENCE = { here: 2, elsewhere: 1, none: 0 };

/** Two sections of one product's site have its name too, but other pages. */
function sharePages(a: Manual, b: Manual): boolean {
  const paths = new Set(a.index.paths);
  return b.index.paths.filter((path) => paths.has(path)).length > Math.min(paths.size, b.index.pages.size) / 2;
}

function areVersions(a: VersionedManual, b: VersionedManual): boolean {
  if (!a.version || !b.version || a.version === b.version) return false;
  if (a.packageId && b.packageId) return a.packageId === b.packageId;
  return a.names.whole.some((name) => b.names.whole.includes(name)) && sharePages(a, b);
}

/** A version that the query names comes first, then the installed one, then the newest. */
export function chooseVersions<One extends VersionedManual>(manuals: One[], mentions: Mention[]) {
  const isNamed = (manual: One) =>
    mentions.some(({ manuals: named, version }) => version && named.includes(manual) && hasVersion(manual, version));
  const outranks = (a: One, b: One) =>
    (+isNamed(a) - +isNamed(b) ||
      PREFERENCE[a.installed ?? 'none'] - PREFERENCE[b.installed ?? 'none'] ||
      a.version!.localeCompare(b.version!, 'en', { numeric: true })) > 0;
  const betterThan = (manual: One) => manuals.filter((other) => areVersions(other, manual) && outranks(other, manual));
  const chosen = manuals.filter((manual) => !betterThan(manual).length);
  // Where it is known which version the user means, an answer from another would be a wrong one.
  const isRuledOut = (manual: One) =>
    betterThan(manual).some(
      (other) => isNamed(other) || other.installed === 'here' || (other.installed && !manual.installed),
    );
  return { chosen, spare: manuals.filter((manual) => !chosen.includes(manual) && !isRuledOut(manual)) };
}
