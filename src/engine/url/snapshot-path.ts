import { cleanUrl, routeOf } from './identity.ts';
import { markdownName, portableName } from './portable-name.ts';

/** File systems allow names of 255 bytes, and an ending and a mark against collisions may follow. */
const ROOM = { longest: 235 };

const cleaned = (text: string): string =>
  text
    .replace(/[\\/:*?"<>|\s]/g, '-')
    .replace(/-+/g, '-')
    .replace(/^-|-$/g, '') || 'index';

/** A path of spec-snapshot-scraper's, changed only where it is hidden, unportable or an agent's instructions. */
export function safeSnapshotPath(path: string): string {
  const names = path.split('/');
  const file = markdownName(names.pop()!.replace(/\.md$/, ''), ROOM);
  return [...names.map((name) => portableName(name, ROOM).replace(/\.md$/i, '$&_')), file].join('/');
}

export const repositoryFilePath = (repoPath: string): string =>
  safeSnapshotPath(`pages/${repoPath.split('/').map(cleaned).join('/')}`);

/** The file that spec-snapshot-scraper gives a URL. Only one that was listed keeps its final slash, as `index`. */
export function snapshotPath(address: string, isListed: boolean): string {
  const url = new URL(cleanUrl(address));
  const route = routeOf(url.hash);
  const whole = route ? url.pathname.replace(/\/$/, '') + route : url.pathname;
  const path = (isListed ? whole : whole.replace(/\/+$/, '')).slice(1);
  const stem = path ? path.split('/').map(cleaned).join('/') : 'home';
  return safeSnapshotPath(`pages/${stem}${url.search && `--${cleaned(url.search.slice(1))}`}`);
}
