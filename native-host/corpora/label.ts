import { join } from 'node:path';
import * as z from 'zod';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { MANIFEST } from '../../src/engine/corpus/files/manifest.ts';
import { manifestJson } from '../../src/engine/corpus/files/read-manifest.ts';
import { type Label, labelIn, labelOf } from '../../src/engine/corpus/label.ts';
import { type Dependency, settingsSchema } from '../../src/engine/sources/settings.ts';
import { readIfThere } from '../folder/disk.ts';
import { manifestIn, sourceRecordIn } from '../folder/store.ts';

/** What a corpus is the manual of. It is empty where the manifest is another tool's, or cannot be used. */
export interface CorpusLabel extends Label {
  dependency?: Dependency;
}

const headSchema = z.object({ title: z.string().optional(), version: z.string().optional(), settings: settingsSchema });

/** As Offprint writes a manifest, the keys that say what it is of follow its lists, from this one on. */
const AFTER_LISTS = '\n  "formatVersion":';

/** Of a manifest that was reformatted, all has to be parsed. */
function withoutLists(bytes: Buffer): string {
  const start = bytes.lastIndexOf(AFTER_LISTS);
  const rest = start < 0 ? '' : bytes.toString('utf8', start);
  return rest.includes('"settings"') ? `{${rest}` : bytes.toString();
}

/** Every search needs it, so the manifest's pages are not read, which takes longer than a search. */
export function labelInManifest(dir: string): CorpusLabel {
  const path = join(dir, MANIFEST);
  return tryOr((): CorpusLabel => {
    const head = headSchema.parse(manifestJson(withoutLists(readIfThere(path)!), path).json);
    const { title, version } = head.title ? head : labelIn(manifestIn(dir)!);
    return { title, version, dependency: head.settings.dependency };
  }, {});
}

/** By what git has of an untracked corpus, which is no word of its pages. */
export function labelInRecord(dir: string): CorpusLabel {
  return tryOr((): CorpusLabel => {
    const settings = sourceRecordIn(dir)!;
    return { ...labelOf({ settings, scope: '' }, undefined), dependency: settings.dependency };
  }, {});
}
