import * as z from 'zod';
import { type commonKeys, type filterKeys, type pageKeys, textKey } from '../sources/config-keys.ts';
import { SOURCE_TYPES, typeNameOf } from '../sources/index.ts';
import type { SourceType } from '../sources/source.ts';

/** Other names of a key: spec-snapshot-scraper's own, and those of the crawl's options. */
export const ALIASES: Record<string, string> = {
  capturePdfAssets: 'capturePaperAssets',
  pdfUrlPatterns: 'paperUrlPatterns',
  excludePdfUrlPatterns: 'excludePaperUrlPatterns',
  allowPdfHosts: 'allowPaperHosts',
  maxPdfAssets: 'maxPaperAssets',
  depth: 'maxDepth',
  delay: 'delayMs',
  threads: 'concurrency',
  selector: 'articleSelector',
  include: 'includeUrlPatterns',
  exclude: 'excludeUrlPatterns',
};

/** A config's source, with the keys that are settings of the crawl. Each type has more of its own. */
export type ConfigSource = z.output<z.ZodObject<typeof commonKeys & typeof pageKeys & typeof filterKeys>> & {
  type: string;
};

/** The source types that a config can name, by the `type` that it gives them. */
export const CONFIG_TYPES = new Map(
  SOURCE_TYPES.flatMap(({ config }: SourceType) => (config ? [[typeNameOf(config.keys), config]] : [])),
);

export const topSchema = z.object(
  {
    outputDir: textKey('the path of the output folder').describe('Relative to the config file.'),
    sources: z.array(z.unknown(), 'expected a list of sources').min(1, 'expected at least one source'),
  },
  'expected an object with outputDir and sources',
);

/** What editors check a config against. The package holds it as config.schema.json. */
export function configJsonSchema(): object {
  const withAliases = ({ shape }: z.ZodObject) =>
    z.object({
      ...shape,
      ...Object.fromEntries(
        Object.entries(ALIASES).flatMap(([alias, key]) => (shape[key] ? [[alias, shape[key]]] : [])),
      ),
    });
  const sources = z.array(z.union([...CONFIG_TYPES.values()].map(({ keys }) => withAliases(keys)))).min(1);
  return z.toJSONSchema(topSchema.extend({ sources }).meta({ title: 'Offprint config' }), {
    io: 'input',
    target: 'draft-7',
  });
}
