// The engine's records as they cross the bridge. Whatever names a file or a blob is checked; fields that need no
// check pass as they are.
import * as z from 'zod';
import type { Entry, Run } from '../engine/corpus/store.ts';
import type { CrawlEvent } from '../engine/crawl/events.ts';
import type { ConvertedPage } from '../engine/model/converted-page.ts';
import {
  blobId,
  fetched as fetchedFields,
  loaderKind,
  outputPath,
  problemFields,
  response,
  url,
} from '../engine/model/fields.ts';
import { type Corpus, CORPUS_FORMAT, type PageRecord, type Problem } from '../engine/model/page.ts';
import { settingsSchema } from '../engine/sources/settings.ts';
import { isSafePath } from '../engine/url/file-path.ts';
import { portableName } from '../engine/url/portable-name.ts';

/** Types a schema as the engine's own record, whose closed sets of words it checks only as text. */
const as = <Record>(schema: z.ZodType) => schema as z.ZodType<Record, Record>;

export const fileName = z
  .string()
  .refine((name) => portableName(name) === name && isSafePath(name), 'expected a plain name inside the folder');

const texts = z.array(z.string());
const time = z.iso.datetime({ offset: true });
const scope = url.or(z.literal(''));
const fetched = { ...fetchedFields, fetchedAt: time };

/** An image keeps its path, which must be one that no tool takes orders from. A PDF has none until it is placed. */
const asset = z.looseObject({
  ...fetched,
  byteLength: z.number(),
  outputPath: z
    .string()
    .refine(
      (path) => path === '' || (isSafePath(path) && /\.(png|jpe?g|gif|webp|avif|svg|bmp|ico|pdf)$/i.test(path)),
      'expected the path of an image or a PDF inside the folder',
    ),
});

const page = z.looseObject({
  ...fetched,
  key: z.string(),
  contentSha256: blobId,
  linksBlob: blobId.optional(),
  firstSeen: z.object(response).optional(),
  tokens: z.number(),
  strategy: z.string(),
  loader: loaderKind,
  warnings: texts,
  anchors: z.record(z.string(), z.string()),
  assets: z.array(asset).optional(),
});

const problem = as<Problem>(
  z.looseObject({ ...problemFields, kind: z.enum(['skipped', 'error']), message: z.string() }),
);

export const corpus = as<Corpus>(
  z.looseObject({
    formatVersion: z.literal(CORPUS_FORMAT),
    name: z.string(),
    settings: settingsSchema,
    scope,
    runStartedAt: time,
    completedAt: time,
    complete: z.boolean(),
    notices: texts,
    pages: z.array(
      page.extend({
        outputPath,
        aliases: z.array(url),
        fileSha256: blobId.optional(),
      }),
    ),
    problems: z.array(problem),
    changes: z.object({ added: texts, changed: texts, unchanged: texts, removed: texts }),
  }),
);

export const run = as<Run>(
  z.looseObject({
    settings: settingsSchema,
    startedAt: time,
    startUrl: scope,
    scope,
    loaders: z.record(z.string(), loaderKind),
    notices: texts,
  }),
);

export const entry = as<Entry>(
  z.looseObject({
    key: z.string(),
    url,
    depth: z.number(),
    outcome: z.discriminatedUnion('state', [
      z.object({ state: z.literal('queued') }),
      z.object({ state: z.literal('page'), page: as<PageRecord>(page) }),
      z.object({ state: z.literal('alias'), of: z.string() }),
      z.looseObject({ state: z.literal('problem'), problem }),
    ]),
  }),
);

export const crawlEvent = as<CrawlEvent>(
  z.discriminatedUnion('type', [
    z.object({ type: z.literal('progress'), progress: z.looseObject({ scope, pages: z.number(), active: texts }) }),
    z.looseObject({ type: z.literal('page'), url, title: z.string(), tokens: z.number() }),
    z.object({ type: z.literal('problem'), problem }),
    z.object({ type: z.literal('notice'), message: z.string() }),
  ]),
);

export const convertedPage = as<ConvertedPage>(
  z.looseObject({ title: z.string(), markdown: z.string(), tokens: z.number(), warnings: texts }),
);
