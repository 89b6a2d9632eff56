import { UsageError } from '../base/errors.ts';
import { type CrawlSettings, parseSettings } from '../sources/settings.ts';
import type { ConfigContext } from '../sources/source.ts';
import { CONFIG_TYPES, type ConfigSource } from './schema.ts';

const LOADERS = { auto: 'auto', never: 'fetch', false: 'fetch', force: 'render', true: 'render' } as const;

/** The crawl that a config's source stands for. Keys that are no setting, the headers among them, fall away. */
export function settingsFor(given: ConfigSource, context: ConfigContext): CrawlSettings {
  const { source, ...defaults } = CONFIG_TYPES.get(given.type)!.toSettings(given, context);
  return parseSettings({
    ...defaults,
    ...given,
    source,
    layout: 'snapshot',
    frontmatter: 'full',
    selector: given.articleSelector || undefined,
    loader: LOADERS[`${given.render ?? 'auto'}`],
    include: given.includeUrlPatterns,
    exclude: given.excludeUrlPatterns,
  });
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
