// Two versions of a manual lie at two addresses. Their pages are matched by their place below those.
import { pageKey } from '../url/identity.ts';
import type { Corpus } from './corpus.ts';

interface Addressed {
  scope?: string;
  pages: { key: string }[];
}

/** Whether their pages mostly have other addresses. A section that was only widened has not moved. */
export function hasMoved(before: Addressed, after: Addressed): boolean {
  const keys = new Set(before.pages.map(({ key }) => key));
  const shared = after.pages.filter(({ key }) => keys.has(key)).length;
  return (
    !!before.scope &&
    !!after.scope &&
    before.scope !== after.scope &&
    shared * 2 < Math.min(keys.size, after.pages.length)
  );
}

/** Makes the function that rewrites a text's addresses in the old version, also outside its section, as the new one's. */
export function addressMover(from: string, to: string): (text: string) => string {
  const [old, now] = [from.split('/'), to.split('/')];
  while (old.length > 3 && now.length > 3 && old.at(-1) === now.at(-1)) for (const parts of [old, now]) parts.pop();
  const [before, after] = [`${old.join('/')}/`, `${now.join('/')}/`];
  // One may begin with the other, as /docs/ and /docs/v2/ do.
  const either = [before, after].sort((a, b) => b.length - a.length).map((prefix) => prefix.replace(/[^\w/]/g, '\\$&'));
  const pattern = new RegExp(either.join('|'), 'g');
  return (text) => text.replace(pattern, () => after);
}

/** The corpus as if it had always been at `scope`, so that each page there finds the file that it has. */
export function asIfAt(corpus: Corpus, scope: string): Corpus {
  const moved = (key: string) =>
    key.startsWith(pageKey(corpus.scope)) ? pageKey(scope) + key.slice(pageKey(corpus.scope).length) : key;
  return { ...corpus, scope, pages: corpus.pages.map((page) => ({ ...page, key: moved(page.key) })) };
}
