import * as z from 'zod';
import { messageOf, StorageError } from '../../base/errors.ts';
import type { Strategy } from '../../model/converted-page.ts';
import { blobId, fetched, loaderKind, outputPath, problemFields, response, url } from '../../model/fields.ts';
import { type Corpus, CORPUS_FORMAT, type Problem } from '../../model/page.ts';
import { settingsSchema } from '../../sources/settings.ts';
import { pageKey } from '../../url/identity.ts';

const file = { ...fetched, outputPath };

const manifestSchema = z.object({
  sourceName: z.string(),
  runStartedAt: z.string(),
  completedAt: z.string(),
  pages: z.array(
    z.object({
      ...file,
      repoPath: z.string().optional(),
      githubRef: z.string().optional(),
      contentSha256: blobId,
      blobSha: z.string().optional(),
      fileSha256: blobId.optional(),
      tokens: z.number(),
      aliases: z.array(url),
      strategy: z.string(),
      loader: loaderKind,
      warnings: z.array(z.string()),
      order: z.number(),
      firstSeen: z.object(response).optional(),
      assets: z.array(z.string()).optional(),
    }),
  ),
  assets: z.array(z.object({ ...file, byteLength: z.number() })),
  errors: z.array(z.object({ ...problemFields, error: z.string() })),
  skipped: z.array(z.object({ ...problemFields, message: z.string() })),
  complete: z.boolean(),
  notices: z.array(z.string()),
  scope: z.string(),
  commit: z.string().optional(),
  settings: settingsSchema,
});

export const damaged = (where: string, why: string) =>
  new StorageError('damaged', `${where} cannot be read (${why}). Restore it from git, or crawl into a new folder.`);

function parseJson(text: string, where: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ''));
  } catch (error) {
    throw damaged(where, messageOf(error));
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

/** The corpus that a manifest describes. It knows no page's links or anchors, and no changes. */
export function readManifest(text: string, where: string): Corpus {
  const { json, version } = manifestJson(text, where);
  if (version === undefined)
    throw new StorageError('foreign', `${where} was not written by Offprint. Choose another folder.`);
  const { data, error } = manifestSchema.safeParse(json);
  if (!data) throw damaged(where, `${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}`);
  const assets = new Map(data.assets.map((asset) => [asset.sourceUrl, asset]));
  return {
    formatVersion: CORPUS_FORMAT,
    name: data.sourceName,
    settings: data.settings,
    scope: data.scope,
    commit: data.commit,
    runStartedAt: data.runStartedAt,
    completedAt: data.completedAt,
    complete: data.complete,
    notices: data.notices,
    pages: data.pages
      .toSorted((a, b) => a.order - b.order)
      .map(({ order, ...page }) => ({
        ...page,
        key: pageKey(page.sourceUrl),
        strategy: page.strategy as Strategy,
        anchors: {},
        assets: page.assets?.flatMap((sourceUrl) => assets.get(sourceUrl) ?? []),
      })),
    problems: [
      ...data.errors.map(({ error, ...rest }) => ({ ...rest, kind: 'error', message: error })),
      ...data.skipped.map((skipped) => ({ ...skipped, kind: 'skipped' })),
    ] as Problem[],
    changes: { added: [], changed: [], unchanged: [], removed: [] },
  };
}
