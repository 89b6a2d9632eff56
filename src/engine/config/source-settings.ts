import { UsageError } from '../base/errors.ts';
import { type CrawlSettings, parseSettings } from '../sources/settings.ts';
import type { ConfigSource } from './schema.ts';

const WEB_PAGE_LIMIT = 250;
const LOADERS = { auto: 'auto', never: 'fetch', false: 'fetch', force: 'render', true: 'render' } as const;

/** The crawl that a config's source stands for. Keys that are no setting, the headers among them, fall away. */
export function settingsFor(source: ConfigSource): CrawlSettings {
  const crawl = {
    ...source,
    source,
    layout: 'snapshot',
    frontmatter: 'full',
    ...('articleSelector' in source && { selector: source.articleSelector || undefined }),
    ...('render' in source && { loader: LOADERS[`${source.render ?? 'auto'}`] }),
    ...('includeUrlPatterns' in source && { include: source.includeUrlPatterns }),
    ...('excludeUrlPatterns' in source && { exclude: source.excludeUrlPatterns }),
  };
  if (source.type === 'url-list') return parseSettings({ ...crawl, source: { urls: [], ...source } });
  if (source.type !== 'web') return parseSettings(crawl);
  const {
    rootUrl,
    seedUrls = [],
    allowHosts = rootUrl ? undefined : seedUrls.map((url) => new URL(url).host),
  } = source;
  const site = { ...source, type: 'site', rootUrl: rootUrl ?? seedUrls[0], allowHosts };
  return parseSettings({ maxPages: WEB_PAGE_LIMIT, maxDepth: 0, ignoreRobots: true, ...crawl, source: site });
}

/** Puts environment variables in place of `${VAR}`. An empty one is refused too: that is how CI hands over a missing secret. */
export function headersFor(
  { name, headers = {} }: ConfigSource,
  environment: Record<string, string | undefined>,
): Record<string, string> {
  const expand = (header: string, value: string) =>
    value.replace(/\$?\$\{([^}]*)\}/g, (whole, variable: string) => {
      if (whole.startsWith('$$')) return whole.slice(1);
      const found = Object.hasOwn(environment, variable) && environment[variable]?.trim();
      if (found) return found;
      throw new UsageError(
        `The header ${header} of the source "${name}" needs the environment variable ${variable}, which is not set.`,
      );
    });
  return Object.fromEntries(
    Object.entries(headers).map(([header, value]) => [header, expand(header, value.normalize())]),
  );
}
