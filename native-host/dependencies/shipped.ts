import fs from 'node:fs';
import { join } from 'node:path';
import { toText } from '../../src/engine/base/bytes.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { documentNamed } from '../../src/engine/formats/index.ts';
import { reach } from '../local/reach.ts';
import type { Lead } from './ecosystem.ts';
import { MANY_PAGES, namesEnough, namesNearlyAll } from './judge.ts';
import { fewestPlaces, isChangelog, isReadme, manualFiles } from './manual-files.ts';

const DOCS_FOLDER = /^(docs?|documentation|guides|dist\/docs)\//;
const MARKDOWN = /\.(mdx?|markdown)$/i;
const isDocument = (name: string): boolean =>
  MARKDOWN.test(name) || /\.(html?|rst|adoc)$/i.test(name) || !!documentNamed(name);

/** Without the packages inside it, and what a link leads to. */
export function filesBelow(root: string, folder = ''): string[] {
  return tryOr(() => fs.readdirSync(join(root, folder), { withFileTypes: true }), []).flatMap((entry) => {
    if (/^\.|^node_modules$/.test(entry.name)) return [];
    return entry.isDirectory() ? filesBelow(root, `${folder}${entry.name}/`) : folder + entry.name;
  });
}

/** The Markdown at a package's top, its docs folders and its skills. `docs` has them where it has such a folder, and else `readme`. */
export function shippedIn(root: string): { docs: Lead[]; readme: Lead[] } {
  const all = filesBelow(root);
  const skills = all.flatMap((path) => /^(.+\/)SKILL\.md$/.exec(path)?.[1] ?? []);
  const files = manualFiles(all, isDocument).filter(
    (path) =>
      (DOCS_FOLDER.test(path) ||
        (MARKDOWN.test(path) && (!path.includes('/') || skills.some((one) => path.startsWith(one))))) &&
      reach(root, path),
  );
  const within = fewestPlaces(files, all.filter(isDocument)).map((place) => place.replace(/\/$/, ''));
  const leads: Lead[] = files.length ? [{ kind: 'shipped', root, files, within }] : [];
  return files.some((path) => DOCS_FOLDER.test(path)) ? { docs: leads, readme: [] } : { docs: [], readme: leads };
}

/** `manual`: nothing better need be looked for. `covering`: it would do, though a repository may have more. */
export function judgeShipped(
  { root, files }: Lead & { kind: 'shipped' },
  names: string[],
): 'manual' | 'covering' | 'readme' {
  const textsOf = (paths: string[]) =>
    paths.filter((path) => !documentNamed(path)).map((path) => toText(fs.readFileSync(join(root, path))));
  const current = files.filter((path) => !isChangelog(path));
  const pages = current.filter((path) => DOCS_FOLDER.test(path) && (!isReadme(path) || !names.length));
  if (pages.length >= MANY_PAGES || (pages.length && namesEnough(names, textsOf(pages)))) return 'manual';
  return namesNearlyAll(names, textsOf(current)) ? 'covering' : 'readme';
}
