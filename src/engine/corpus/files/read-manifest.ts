import * as z from 'zod';
import { messageOf, StorageError } from '../../base/errors.ts';
import { oneOf, texts } from '../../model/fields.ts';
import { assetSchema, listedFields, placedFields } from '../../model/page.ts';
import { type ErrorReason, type Problem, problemFields, type SkipReason } from '../../model/problem.ts';
import { pageKey } from '../../url/identity.ts';
import { type Corpus, CORPUS_FORMAT, corpusFields, noChanges } from '../corpus.ts';
import { sharedSettings } from './manifest.ts';

const manifestSchema = z.object({
  sourceName: z.string(),
  generator: z.string().catch('offprint'),
  ...corpusFields,
  pages: z.array(z.object({ ...listedFields, ...placedFields, order: z.number(), assets: texts.optional() })),
  assets: z.array(assetSchema),
  errors: z.array(z.object({ ...problemFields, reason: oneOf<ErrorReason>(), error: z.string() })),
  skipped: z.array(z.object({ ...problemFields, reason: oneOf<SkipReason>(), message: z.string() })),
});

const damaged = (where: string, why: string) =>
  new StorageError('damaged', `${where} cannot be read (${why}). Restore it from git, or crawl into a new folder.`);

export const hasMergeConflict = (text: string): boolean =>
  /^<{7}( .*)?\r?$/m.test(text) && /^>{7}( .*)?\r?$/m.test(text);

function parseJson(text: string, where: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ''));
  } catch (error) {
    if (!hasMergeConflict(text)) throw damaged(where, messageOf(error));
    throw new StorageError(
      'damaged',
      `${where} has a merge conflict. Take either side of the folder's _ files and llms.txt, as with "git checkout --theirs", and refresh: that brings back the pages of both sides.`,
    );
  }
}

/** A manifest as it stands, unless its format is newer than ours. Only Offprint's have a version. */
export function manifestJson(text: string, where: string): { json: unknown; version: number | undefined } {
  const json = parseJson(text, where);
  const version = z.object({ formatVersion: z.number() }).safeParse(json).data?.formatVersion;
  if (version !== undefined && version > CORPUS_FORMAT) {
    throw new StorageError(
      'newer',
      `${where} has format ${version}, and this Offprint reads up to ${CORPUS_FORMAT}. Update Offprint.`,
    );
  }
  return { json, version };
}

export function checkedManifest<Schema extends z.ZodType>(
  schema: Schema,
  json: unknown,
  where: string,
): z.output<Schema> {
  const { data, error } = schema.safeParse(json);
  if (error) throw damaged(where, `${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}`);
  return data;
}

/** The corpus that a manifest describes. It knows no page's links or anchors, and no changes. */
export function readManifest(text: string, where: string): Corpus {
  const { json, version } = manifestJson(text, where);
  if (version === undefined)
    throw new StorageError('foreign', `${where} was not written by Offprint. Choose another folder.`);
  const { sourceName, generator, pages, assets, errors, skipped, ...fields } = checkedManifest(
    manifestSchema,
    json,
    where,
  );
  const assetAt = new Map(assets.map((asset) => [asset.sourceUrl, asset]));
  return {
    formatVersion: CORPUS_FORMAT,
    name: sourceName,
    ...fields,
    settings: sharedSettings(fields.settings),
    stated: { runStartedAt: fields.runStartedAt, completedAt: fields.completedAt, commit: fields.commit, generator },
    pages: pages
      .toSorted((a, b) => a.order - b.order)
      .map(({ order, ...page }) => ({
        ...page,
        key: pageKey(page.sourceUrl),
        anchors: {},
        assets: page.assets?.flatMap((sourceUrl) => assetAt.get(sourceUrl) ?? []),
      })),
    problems: [
      ...errors.map(({ error, ...rest }): Problem => ({ ...rest, kind: 'error', message: error })),
      ...skipped.map((rest): Problem => ({ ...rest, kind: 'skipped' })),
    ],
    changes: noChanges(),
  };
}
