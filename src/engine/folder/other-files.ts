import { toText } from '../base/bytes.ts';
import { MANIFEST } from '../corpus/files/manifest.ts';
import { frontmatterIn, withoutFrontmatter } from '../markdown/scan/frontmatter.ts';
import { parseWebUrl } from '../url/web-url.ts';
import type { FileSystem } from './file-system.ts';
import type { Ownership } from './ownership.ts';

const HEAD_BYTES = 4096;
const MIRROR_KEYS = /^title: ".*"\nsource: "?(https?:\/\/[^\s"]+)"?(\nfetched: .*)?$/;

/** The address of the page that a file mirrors. Offprint leaves a blank line below its keys, except in a page saved by itself. */
function mirroredUrl(head: string): string | undefined {
  const text = head.replaceAll('\r\n', '\n');
  const [, url, fetched] = MIRROR_KEYS.exec(frontmatterIn(text)?.source ?? '') ?? [];
  return fetched && !withoutFrontmatter(text).startsWith('\n') ? undefined : url;
}

/** The paths that a page must not take: Markdown files, and folders named like one, that are not ours. */
export async function otherFiles(files: FileSystem, ownership: Ownership, folder = ''): Promise<string[]> {
  const found: string[][] = [];
  for (const { name, kind } of await files.list(folder)) {
    const path = folder ? `${folder}/${name}` : name;
    if (name.startsWith('.') || name === 'node_modules' || ownership.owns(path)) continue;
    if (/\.md$/i.test(path)) found.push([path]);
    else if (kind === 'folder') found.push(await otherFiles(files, ownership, path));
  }
  return found.flat();
}

/** The files among `paths` that mirror a page as mdscrape writes it, or as Offprint did before its manifest was lost. */
export async function mirroredPages(files: FileSystem, paths: string[]): Promise<{ path: string; url: string }[]> {
  const pages = [];
  for (const path of paths) {
    if (path.endsWith('.edited.md') || (await files.kindOf(path)) !== 'file') continue;
    const isInOtherCorpus = path.includes('/') && (await files.kindOf(`${path.split('/')[0]}/${MANIFEST}`));
    const url = isInOtherCorpus ? undefined : mirroredUrl(toText((await files.read(path, HEAD_BYTES))!));
    if (url && parseWebUrl(url)) pages.push({ path, url });
  }
  return pages;
}
