import fs from 'node:fs';
import { UsageError } from '../../src/engine/base/errors.ts';
import { LOCAL_SOURCE } from '../../src/engine/sources/index.ts';
import { type CorpusCatalog, pathBelow } from '../corpora/catalog.ts';
import { findInstalled, type InstalledDependency, notInstalled } from '../dependencies/installed.ts';
import { isWrittenAsUrl, pathOf } from '../local/written-path.ts';

/** Throws unless the real path lies inside the served folders, and is not hidden. */
export function checkServed({ roots }: CorpusCatalog, real: string): void {
  // pnpm keeps packages in a hidden folder of its own.
  const isOpen = (below: string | undefined) =>
    below !== undefined && !/(^|\/)\./.test(below.replace('node_modules/.pnpm/', ''));
  if (!roots.some((root) => isOpen(pathBelow(root, real))))
    throw new UsageError(`The source is hidden, or lies outside the served folders: ${roots.join(', ')}.`);
}

/** The folder or file that an agent means by `url`, if it means one. Nothing outside the served folders is looked at. */
export function servedPath(catalog: CorpusCatalog, url: string, source: string | undefined): string | undefined {
  if (source ? source !== LOCAL_SOURCE : isWrittenAsUrl(url)) return undefined;
  const path = catalog.meanings(pathOf(url)).find(fs.existsSync);
  if (!path && source) throw new UsageError(`${url} is no folder or file in the served folders.`);
  const real = path && fs.realpathSync(path);
  if (real) checkServed(catalog, real);
  return real;
}

/** As the first served folder's project has it, or else the next one's. */
export function servedDependency({ roots }: CorpusCatalog, name: string): InstalledDependency {
  for (const root of roots) {
    const installed = findInstalled(name, root);
    if (installed) return installed;
  }
  throw notInstalled(name, roots.join(' or '));
}
