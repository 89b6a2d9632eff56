import type { Entry, EntryLocation } from './entries.ts';
import { tokensOf, withoutSigil } from './names.ts';
import { segmentsOfName } from './terms.ts';

const folded = (segment: string): string => withoutSigil(segment).toLowerCase();

/**
 * From 0 to 1, how surely `declared` is what `wanted` means. Manuals often leave a member's class or module to the
 * text around it, which `surroundings` gives.
 */
function nameFit(wanted: string, declared: string, surroundings: string): number {
  const [asked, given] = [segmentsOfName(wanted).reverse(), segmentsOfName(declared).reverse()];
  const isSame = (i: number) => folded(asked[i]!) === folded(given[i] ?? '');
  if (!isSame(0)) return 0;
  const sameCase = asked.every((segment, i) => !isSame(i) || segment === given[i]) ? 1 : 0.7;
  const missing = asked.filter((_, i) => !isSame(i));
  if (!missing.length) return sameCase * (asked.length === given.length ? 1 : 0.95);
  const around = new Set(tokensOf(`${declared} ${surroundings}`.toLowerCase()).flatMap(segmentsOfName).map(folded));
  if (!missing.every((segment) => around.has(folded(segment)))) return 0;
  return sameCase * (asked.every((_, i) => i >= given.length || isSame(i)) ? 0.8 : 0.6);
}

/** How surely each kind of entry defines its names, and does not only speak of them. */
const DEFINES = { signature: 1, title: 0.98, heading: 0.9, item: 0.7, row: 0.5, continued: 0 };
const DESPITE = { slight: 0.8, mention: 0.45 };

/** From 0 to 1, how surely an entry is the definition of `wanted`. `page` has words that stand for the whole page. */
export function entryFit(
  wanted: string,
  entry: EntryLocation & { kind: Entry['kind'] | 'continued' },
  page: string,
): number {
  const { kind, level, names, anchors = [], owner = '', trail, doubt } = entry;
  const surroundings = [owner, ...trail, page].join(' ');
  // An anchor that spells the name in full settles whose member it is.
  const spelled = anchors.filter((id) => id.includes('.') && names.some((name) => `.${id}`.endsWith(`.${name}`)));
  const bare = names.filter((name) => !spelled.some((id) => `.${id}`.endsWith(`.${name}`)));
  const fits = [...spelled, ...bare].map((name) => nameFit(wanted, name, surroundings));
  return (
    Math.max(0, ...fits) * DEFINES[kind === 'heading' && level === 1 ? 'title' : kind] * (doubt ? DESPITE[doubt] : 1)
  );
}
