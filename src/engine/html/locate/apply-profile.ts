import type { PageIndex } from '../page-index.ts';
import { PROFILES } from '../profiles.ts';
import { type Element, findAll, Holds, textOf } from '../tree/element.ts';
import { matcher } from '../tree/select.ts';
import { Trait } from '../tree/traits.ts';

const matchers = new Map<string, (element: Element) => boolean>();

function select(root: Element, selector: string | undefined): Element[] {
  if (!selector) return [];
  if (!matchers.has(selector)) matchers.set(selector, matcher(selector));
  return findAll(root, matchers.get(selector)!);
}

/** Finds the page's profile, and marks the title and the signatures that it names. */
export function applyProfile(page: PageIndex, name?: string) {
  const generator = page.meta.get('generator') ?? '';
  const profile = PROFILES.find((one) =>
    name ? one.name === name : one.generator?.test(generator) || (one.id && page.targets.has(one.id)),
  );
  if (!profile) return undefined;
  const { body } = page;
  for (const signature of select(body, profile.signatures)) signature.traits |= Trait.signature;
  const [title] = select(body, profile.title);
  if (title) page.knownTitle = textOf(title, ({ holds }) => !!(holds & Holds.block));
  const roots = select(body, profile.content).filter(({ length }) => length || name);
  return { name: profile.name, roots, chrome: new Set(select(body, profile.chrome)) };
}
