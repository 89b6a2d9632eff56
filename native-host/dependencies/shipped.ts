import fs from 'node:fs';
import { join } from 'node:path';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { documentNamed } from '../../src/engine/formats/index.ts';
import { reach } from '../local/reach.ts';
import type { Lead } from './ecosystem.ts';

const DOCS_FOLDERS = ['docs', 'doc', 'documentation', 'guides', 'dist/docs'];
const isDocument = (name: string): boolean => /\.(mdx?|markdown|html?)$/i.test(name) || !!documentNamed(name);

/** The docs folders in a package, if it has any, and as a last resort the Markdown files at its top. */
export function shippedIn(root: string): { docs: Lead[]; readme: Lead[] } {
  const namesIn = (folder: string, recursive: boolean) =>
    tryOr(() => fs.readdirSync(reach(root, folder)!, { recursive, encoding: 'utf8' }), []);
  const top = namesIn('.', false).filter((name) =>
    /^(?!licen[cs]e|code.of|contribut|security).*\.(md|markdown)$/i.test(name),
  );
  const folders = DOCS_FOLDERS.filter(
    (folder) => fs.existsSync(join(root, folder)) && namesIn(folder, true).some(isDocument),
  );
  const leadTo = (within: string[]): Lead[] => [{ kind: 'shipped', root, within: within.sort() }];
  return { docs: folders.length ? leadTo([...top, ...folders]) : [], readme: top.length ? leadTo(top) : [] };
}
