import { dirname, resolve } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import { parseConfig } from '../../src/engine/config/config.ts';
import type { ConfigSource } from '../../src/engine/config/schema.ts';
import { headersFor, settingsFor } from '../../src/engine/config/source-settings.ts';
import { sourceFor } from '../../src/engine/sources/index.ts';
import type { CrawlSettings } from '../../src/engine/sources/settings.ts';
import { readText } from '../folder/text-file.ts';
import { checkedHeaders, environmentToken } from '../loaders/headers.ts';

export interface PlannedSource {
  name: string;
  type: string;
  /** Missing for a source that is not to run this time. */
  crawl?: {
    settings: CrawlSettings;
    headers: Record<string, string>;
    headerHosts?: string[];
    browser?: boolean;
    token?: string;
  };
}

/** A config, checked with all that it refers to. */
export interface RunPlan {
  configPath: string;
  outputDir: string;
  sources: PlannedSource[];
  warnings: string[];
}

/** Throws a UsageError for whatever is wrong, so that no request is made in vain. */
export function planRun(config: string, only: string[]): RunPlan {
  const configPath = resolve(config);
  const warnings: string[] = [];
  const warn = (message: string) => void warnings.push(message);
  const { outputDir, sources, ...parsed } = parseConfig(readText(configPath, warn), config);
  parsed.warnings.forEach(warn);
  function readFile(name: string) {
    const where = resolve(dirname(configPath), name);
    return { text: readText(where, warn), where };
  }
  const names = sources.map(({ name }) => name);
  const unknown = only.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`${config} has no source named ${JSON.stringify(unknown)}. It has: ${names.join(', ')}.`);

  function crawlOf(source: ConfigSource): PlannedSource['crawl'] {
    const headers = checkedHeaders(headersFor(source, process.env), source.userAgent);
    const settings = settingsFor(source, { readFile, warn });
    return {
      settings,
      headers,
      headerHosts: source.headerHosts,
      browser: source.browser,
      token: environmentToken(sourceFor(settings.source), headers),
    };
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
