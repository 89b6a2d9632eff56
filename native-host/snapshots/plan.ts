import fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { messageOf, UsageError } from '../../src/engine/base/errors.ts';
import { parseConfig } from '../../src/engine/config/config.ts';
import type { ConfigSource } from '../../src/engine/config/schema.ts';
import { headersFor, settingsFor } from '../../src/engine/config/source-settings.ts';
import { decodeText } from '../../src/engine/formats/decode.ts';
import { parseUrlList } from '../../src/engine/sources/listings/url-list-text.ts';
import type { CrawlSettings } from '../../src/engine/sources/settings.ts';
import { codeOf } from '../folder/disk.ts';
import { checkedHeaders } from '../loaders/headers.ts';

export interface PlannedSource {
  name: string;
  type: string;
  /** Missing for a source that is not to run this time. */
  crawl?: { settings: CrawlSettings; headers: Record<string, string>; browser?: boolean; githubToken?: string };
}

/** A config, checked with all that it refers to. */
export interface RunPlan {
  configPath: string;
  outputDir: string;
  sources: PlannedSource[];
  warnings: string[];
}

function readText(path: string): string {
  try {
    return decodeText({ bytes: fs.readFileSync(path), contentType: 'text/plain' });
  } catch (error) {
    const why = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' }[codeOf(error) ?? ''] ?? messageOf(error);
    throw new UsageError(`${path} cannot be read: ${why}.`);
  }
}

function withListedUrls(source: ConfigSource, folder: string, warnings: string[]): ConfigSource {
  if (source.type !== 'url-list' || !source.urlsFile) return source;
  const path = resolve(folder, source.urlsFile);
  const { urls, ignored } = parseUrlList(readText(path), path);
  for (const line of ignored) warnings.push(`${path}, line ${line}: no URL, so the line is ignored.`);
  return { ...source, urls: [...(source.urls ?? []), ...urls] };
}

/** Throws a UsageError for whatever is wrong, so that no request is made in vain. */
export function planRun(config: string, only: string[]): RunPlan {
  const configPath = resolve(config);
  const { outputDir, sources, warnings } = parseConfig(readText(configPath), config);
  const names = sources.map(({ name }) => name);
  const unknown = only.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`${config} has no source named ${JSON.stringify(unknown)}. It has: ${names.join(', ')}.`);

  function crawlOf(source: ConfigSource): PlannedSource['crawl'] {
    const headers = checkedHeaders(headersFor(source, process.env), source.userAgent);
    const wantsToken = source.type === 'github-tree' && !headers['authorization'];
    const githubToken = (wantsToken && process.env['GITHUB_TOKEN']?.trim()) || undefined;
    // A request's own error for a bad header value would quote it.
    checkedHeaders({ authorization: githubToken ?? '' });
    const settings = settingsFor(withListedUrls(source, dirname(configPath), warnings));
    return { settings, headers, browser: source.browser, githubToken };
  }
  return {
    configPath,
    outputDir: resolve(dirname(configPath), outputDir),
    sources: sources.map((source) => ({
      name: source.name,
      type: source.type,
      crawl: !only.length || only.includes(source.name) ? crawlOf(source) : undefined,
    })),
    warnings,
  };
}
