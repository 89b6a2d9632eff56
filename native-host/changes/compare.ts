import { join } from 'node:path';
import * as z from 'zod';
import { CHANGE_KINDS, type ChangedPage, changedPages, recordedChangesOf } from '../../src/engine/corpus/changes.ts';
import { pageDiff } from '../../src/engine/corpus/diff.ts';
import type { ListedPage, Listing } from '../../src/engine/corpus/files/listing.ts';
import { type PageBody, pageBody } from '../../src/engine/corpus/files/page-body.ts';
import { hasMoved } from '../../src/engine/corpus/moved.ts';
import { listedFile, listingIn } from '../corpora/listing.ts';
import { readRecord } from '../folder/disk.ts';
import { isReferencePage, withoutReference } from '../reference/address.ts';
import { type ApiChanges, apiChanges } from '../reference/changes.ts';
import { changedByPath } from './by-path.ts';

export interface PageDiff {
  change: 'added' | 'changed' | 'removed' | 'reconverted';
  url: string;
  /** Unknown, as the title is, for a removed page whose run is no longer kept. */
  path?: string;
  title?: string;
  /** The hunks of a unified diff of the page's Markdown. Missing when one of the two texts is no longer kept. */
  diff?: string;
}

export interface SourceDiff {
  name: string;
  /** When the two runs ended. There is no `from` before a first run, or when that run is no longer kept. */
  from?: string;
  to?: string;
  /** For a dependency whose API reference has changed, where the run before is kept. */
  api?: ApiChanges;
  counts: Record<'added' | 'changed' | 'unchanged' | 'removed', number> & { reconverted?: number };
  pages: PageDiff[];
}

/** One run of one source. */
export interface Version {
  listing: Listing;
  read(page: ListedPage): Buffer | undefined;
}

export function versionIn(dir: string): Version | undefined {
  const listing = listingIn(dir);
  return listing && { listing, read: (page) => listedFile(dir, page.outputPath) };
}

function bodyIn(version: Version | undefined, page: ListedPage | undefined): PageBody | undefined {
  if (!version || !page) return pageBody('');
  const file = version.read(page);
  return file && pageBody(file.toString());
}

function summed(pages: PageDiff[], before: Version | undefined, after: Version | undefined): SourceDiff {
  const [added = 0, changed = 0, removed = 0, reconverted = 0] = CHANGE_KINDS.map(
    (kind) => pages.filter(({ change }) => change === kind).length,
  );
  const unchanged = (after?.listing.pages.length ?? 0) - added - changed - reconverted;
  return {
    name: (after ?? before)!.listing.sourceName,
    from: before?.listing.completedAt,
    to: after?.listing.completedAt,
    counts: { added, changed, unchanged, removed, ...(reconverted && { reconverted }) },
    pages,
  };
}

function apiChangesIn(changes: ChangedPage<ListedPage>[], before: Version, after: Version): ApiChanges | undefined {
  const [older, newer] = [
    changes.map((one) => bodyIn(before, one.before)),
    changes.map((one) => bodyIn(after, one.after)),
  ];
  // A first reference adds nothing to the API.
  if (!changes.length || ![before, after].every(({ listing }) => listing.pages.some(isReferencePage))) return undefined;
  if ([...older, ...newer].includes(undefined)) return undefined;
  const api = apiChanges(
    older.map((body) => body!.text),
    newer.map((body) => body!.text),
  );
  return Object.values(api).flat().length ? api : undefined;
}

/** At least one of the two must be given. Two versions at two addresses are matched by path. */
export function compare(before: Version | undefined, after: Version | undefined, withText: boolean): SourceDiff {
  const [older, newer] = [before, after].map(
    (version) =>
      version && {
        scope: '',
        ...withoutReference(version.listing),
        bodyOf: (page: ListedPage) => bodyIn(version, page)?.text,
      },
  );
  const { changes, move } =
    older && newer && hasMoved(older, newer)
      ? changedByPath(older, newer)
      : { changes: changedPages(older?.pages ?? [], newer?.pages ?? []), move: (text: string) => text };
  const referenceOf = (version?: Version) => version?.listing.pages.filter(isReferencePage) ?? [];
  const inReference = changedPages(referenceOf(before), referenceOf(after));
  const pages = [...changes, ...inReference].map(({ change, url, ...page }) => {
    const { outputPath: path, title } = (page.after ?? page.before)!;
    const [old, now] = withText ? [bodyIn(before, page.before), bodyIn(after, page.after)] : [];
    const diff = old && now && pageDiff({ ...old, text: move(old.text) }, { ...now, text: move(now.text) });
    return { change, url, path, title, diff };
  });
  const api = before && after && apiChangesIn(inReference, before, after);
  return { ...summed(pages, before, after), ...(api && { api }) };
}

const urls = z.array(z.string()).catch([]);
const changesSchema = z.object({ added: urls, changed: urls, removed: urls, reconverted: urls });

/** What `_changes.json` alone tells, where the run before is not kept. */
export function recordedChanges(dir: string, version: Version, withText: boolean): SourceDiff {
  const changes = changesSchema.parse(readRecord(join(dir, '_changes.json')) ?? {});
  const pages = recordedChangesOf(changes, version.listing.pages).map(({ change, url, after: page }) => {
    const text = withText && page && change === 'added' ? bodyIn(version, page) : undefined;
    return { change, url, path: page?.outputPath, title: page?.title, diff: text && pageDiff(pageBody(''), text) };
  });
  return summed(pages, undefined, version);
}
