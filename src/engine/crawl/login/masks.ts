import { getOrCreate } from '../../base/maps.ts';
import { isSecret } from '../../privacy/secrets.ts';
import { type Comparison, isPersonal } from '../../privacy/stranger.ts';
import type { Suspect } from '../../privacy/suspects.ts';

/** What a run has learned about each value that may be a key. One page's evidence holds for all the others. */
export class Masks {
  private readonly proved = new Map<string, 'public' | 'personal'>();
  /** The values that were judged by their looks alone, and the pages on which each was masked or kept. */
  private readonly guesses = new Map<string, Map<string, boolean>>();

  /** Whether a stranger's view of the page could tell anything new. A private site has the same ids in every menu. */
  areInDoubt(suspects: Suspect[]): boolean {
    return suspects.some(
      ({ value, line, seemsSecret }) => !this.proved.has(value) && (line || seemsSecret || !this.guesses.has(value)),
    );
  }

  /** The values to mask on the page that has this `key`. */
  secretsAmong(suspects: Suspect[], key: string, comparison: Comparison | undefined): string[] {
    for (const suspect of comparison ? suspects : []) {
      if (comparison!.shows(suspect.value)) this.proved.set(suspect.value, 'public');
      else if (isPersonal(suspect, comparison!) && !this.proved.has(suspect.value))
        this.proved.set(suspect.value, 'personal');
    }
    const guessed = new Set(suspects.flatMap((one) => (comparison && isSecret(one, comparison) ? one.value : [])));
    return [...new Set(suspects.map(({ value }) => value))].filter((value) => {
      if (this.proved.has(value)) return this.proved.get(value) === 'personal';
      getOrCreate(this.guesses, value, () => new Map()).set(key, guessed.has(value));
      return guessed.has(value);
    });
  }

  /** The keys of the pages whose guess a later page has proved wrong. Each is given once. */
  takeMisjudged(): string[] {
    return [...this.proved].flatMap(([value, proof]) => {
      const pages = [...(this.guesses.get(value) ?? [])];
      this.guesses.delete(value);
      return pages.flatMap(([key, wasMasked]) => (wasMasked === (proof === 'personal') ? [] : key));
    });
  }
}
