import fs from 'node:fs';
import { join } from 'node:path';
import { MANIFEST } from '../../src/engine/corpus/files/manifest.ts';
import { frontmatterIn, withoutFrontmatter } from '../../src/engine/markdown/scan/frontmatter.ts';
import { parseWebUrl } from '../../src/engine/url/web-url.ts';
import { statOf } from './disk.ts';
import type { Ownership } from './ownership.ts';

const HEAD_BYTES = 4096;
const MIRROR_KEYS = /^title: ".*"\nsource: "?(https?:\/\/[^\s"]+)"?(\nfetched: .*)?$/;

/** The address of the page that a file mirrors. Offprint leaves a blank line below its keys, except in a page saved by itself. */
function mirroredUrl(head: string): string | undefined {
  const text = head.replaceAll('\r\n', '\n');
  const [, url, fetched] = MIRROR_KEYS.exec(frontmatterIn(text)?.source ?? '') ?? [];
  return fetched && !withoutFrontmatter(text).startsWith('\n') ? undefined : url;
}

/** The paths under `root` that a page must not take: Markdown files, and folders named like one, that are not ours. */
export function otherFiles(root: string, ownership: Ownership, folder = ''): string[] {
  if (!statOf(join(root, folder, '.'))) return [];
  return fs.readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder + entry.name;
    if (entry.name.startsWith('.') || entry.name === 'node_modules' || ownership.owns(path)) return [];
    if (/\.md$/i.test(path)) return [path];
    return entry.isDirectory() ? otherFiles(root, ownership, `${path}/`) : [];
  });
}

function headOf(path: string): string {
  const file = fs.openSync(path, 'r');
  try {
    const head = Buffer.alloc(HEAD_BYTES);
    return head.toString('utf8', 0, fs.readSync(file, head));
  } finally {
    fs.closeSync(file);
  }
}

/** The files among `paths` that mirror a page as mdscrape writes it, or as Offprint did before its manifest was lost. */
export function mirroredPages(root: string, paths: string[]): { path: string; url: string }[] {
  const inOtherCorpus = (path: string) => path.includes('/') && statOf(join(root, path.split('/')[0]!, MANIFEST));
  return paths.flatMap((path) => {
    const isCandidate = !path.endsWith('.edited.md') && statOf(join(root, path))?.isFile() && !inOtherCorpus(path);
    const url = isCandidate ? mirroredUrl(headOf(join(root, path))) : undefined;
    return url && parseWebUrl(url) ? [{ path, url }] : [];
  });
}
