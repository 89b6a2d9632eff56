import type { Loaded } from '../../load/loader.ts';
import { looseKey } from '../../url/identity.ts';

/** A small manual is asked for as a whole. Of a larger one, the first pages are, and then this share of them at most. */
const SAMPLE = { small: 50, first: 5, share: 0.05 };

/** Chooses the pages that a stranger asks for while nothing shows that the user has a login. */
export class Sample {
  private readonly kinds = new Set<string>();
  private met = 0;
  private taken = 0;

  /** A server's rules of access go by folder, and it tells caches of the replies that depend on the reader. */
  takes(key: string, { headers }: Loaded, knownPages: number): boolean {
    const kind = [looseKey(key).replace(/[^/]*([?#].*)?$/, ''), headers['cache-control'], headers['vary']].join(' ');
    const hasRoom = this.taken < SAMPLE.first * 2 + ++this.met * SAMPLE.share;
    if (knownPages > SAMPLE.small && this.taken >= SAMPLE.first && (this.kinds.has(kind) || !hasRoom)) return false;
    this.kinds.add(kind);
    this.taken++;
    return true;
  }
}
