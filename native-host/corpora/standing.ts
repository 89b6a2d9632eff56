// How each corpus stands to what is installed. That can change at any time, so nothing of it is kept.
import { tryOr } from '../../src/engine/base/try-or.ts';
import type { VersionedManual } from '../../src/engine/search/versions.ts';
import { projectOf } from '../trust/dependency-project.ts';
import { pathBelow, shownPath } from './catalog.ts';
import type { CorpusReader } from './reader.ts';
import type { Stale } from './stale.ts';
import { membershipOf } from './workspace.ts';

export interface Standing extends Pick<VersionedManual, 'installed'> {
  stale?: Stale;
}

/** Agents are told these in Offprint's own words, and a package or a manifest could put anything in their place. */
const PLAIN = { name: /^(?:@[\w.~-]+\/)?[\w~][\w.~-]{0,99}$/, version: /^\w[\w.+!-]{0,59}$/ };

const plain = (text: string, kind: keyof typeof PLAIN): string => (PLAIN[kind].test(text) ? text : `(an odd ${kind})`);

/** Without a path, the command updates every corpus. That serves for one whose path a shell would act on. */
function updateCommand(dir: string): string {
  const path = shownPath(dir).replaceAll('\\', '/').replace(/^-/, './-');
  if (/[^\p{L}\p{N} _@+.,:/~()-]/u.test(path)) return 'offprint update';
  return `offprint update ${/[ ,~()]|^@/.test(path) ? `"${path}"` : path}`;
}

/** The workspace member that the user works in, if the corpus is that workspace's. */
function memberBeside(dir: string): string | undefined {
  const { root, member } = membershipOf(process.cwd()) ?? {};
  return root && member !== root && pathBelow(root, dir) !== undefined ? member : undefined;
}

/** `project` has all the corpora, of which one may be for the version that the user's own folder has. */
export async function standingOf(corpus: CorpusReader, project: CorpusReader[]): Promise<Standing> {
  const { dependency } = corpus.label();
  if (!dependency) return {};
  const { ecosystem, name, version } = dependency;
  const { findInstalled } = await import('../dependencies/installed.ts');
  // Docs can be read also where a package's files are damaged.
  const versionIn = (folder: string | undefined) =>
    folder && tryOr(() => findInstalled(`${ecosystem}:${name}`, folder)?.version, undefined);
  const followed = await projectOf(corpus.dir, dependency);
  const here = versionIn(memberBeside(corpus.dir));
  const own = followed.isAllowed ? versionIn(followed.folder) : undefined;
  if (here === version) return { installed: 'here' };
  const staleBy = (installed: string, command: string): Standing => ({
    stale: {
      name: plain(name, 'name'),
      stored: plain(version, 'version'),
      installed: plain(installed, 'version'),
      command,
    },
  });
  const isStored = (wanted: string) =>
    project.some((other) => {
      const stored = other.label().dependency;
      return stored?.ecosystem === ecosystem && stored.name === name && stored.version === wanted;
    });
  if (own && own !== version) {
    // It stands for the installed version until that has docs. Were it outranked, its warning would be lost with it.
    const installed = own === here ? 'here' : 'elsewhere';
    return { ...staleBy(own, updateCommand(corpus.dir)), ...(!isStored(own) && { installed }) };
  }
  // Another member still has the stored version, so an update would leave the corpus as it is.
  if (here && !isStored(here)) return staleBy(here, `offprint add ${plain(name, 'name')}`);
  return own ? { installed: 'elsewhere' } : {};
}
