import { useLayoutEffect, useState } from 'preact/hooks';
import { tryOr } from '../engine/base/try-or.ts';

/** `#/corpus/<id>/<tab>/<item>/<anchor>` and `#/settings`. Each part is escaped, so an item may be a path. */
export const route = (...parts: (string | undefined)[]): string =>
  `#/${parts.flatMap((part) => (part ? [encodeURIComponent(part)] : [])).join('/')}`;

export const corpusRoute = (id: string, tab = 'pages', item?: string, anchor?: string): string =>
  route('corpus', id, tab, item, anchor);

const currentParts = (): string[] => tryOr(() => location.hash.split('/').slice(1).map(decodeURIComponent), []);

export function useRoute(): string[] {
  const [parts, setParts] = useState(currentParts);
  useLayoutEffect(() => {
    const follow = () => setParts(currentParts());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return parts;
}
