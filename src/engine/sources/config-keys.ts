// The keys that several source types have in a config.
import * as z from 'zod';
import { isSafePath } from '../url/file-path.ts';
import { flag, hosts, patterns, positive, whole } from './fields.ts';

export const textKey = (what: string) => z.string(`expected ${what}`).min(1, `expected ${what}`);
export const optionalKey = <Schema extends z.ZodType>(schema: Schema, description: string) =>
  schema.optional().describe(description);
const patternList = (description: string) => optionalKey(patterns.unwrap(), description);

export const commonKeys = {
  name: textKey('a name for the source')
    .refine(
      (name) => isSafePath(name) && !name.includes('/') && name.toLowerCase() !== '_run.json',
      'expected one folder name, with no slash or colon, and no dot at either end',
    )
    .describe("The name of the source's folder."),
  userAgent: optionalKey(textKey('a string'), 'The User-Agent to send.'),
  headers: optionalKey(
    z.record(z.string(), z.string('expected a string'), 'expected an object of header names and values'),
    "Sent to the source's own host. ${VAR} stands for an environment variable.",
  ),
  headerHosts: optionalKey(
    hosts,
    'The hosts that the headers are for. Of several, the default is the one that asks for a login.',
  ),
  tracked: optionalKey(
    flag,
    'Whether git may take the pages. The default is that a new source which needs a login stays out of git.',
  ),
  keepSecrets: optionalKey(flag, 'Leaves your own keys in the pages.'),
  timeoutMs: optionalKey(positive, 'For one request. The default is 30000.'),
  concurrency: optionalKey(positive.max(100, 'expected at most 100'), 'Requests at once. The default is 10.'),
  delayMs: optionalKey(whole, 'How long each slot rests after a response. The default is 100.'),
  maxPages: optionalKey(positive, 'The default is 250 for a web source, and 20000 for the others.'),
  includeLinks: optionalKey(flag, "False keeps each link's text and drops its address."),
  images: optionalKey(flag, 'Stores images beside the pages.'),
  browser: optionalKey(flag, 'Reads through your own browser, with its logins.'),
};

export const pageKeys = {
  articleSelector: optionalKey(z.string('expected a CSS selector'), 'Where the content is. The default is to find it.'),
  render: optionalKey(
    z.union([z.enum(['auto', 'never', 'force']), flag], 'expected "auto", "never" or "force"'),
    "Whether a page's scripts are run. With auto, only those of an empty page.",
  ),
};

export const filterKeys = {
  allowHosts: optionalKey(hosts, 'Exact hosts, with their port. The default is the host of the first address.'),
  includeUrlPatterns: patternList('Regular expressions. If there are any, a URL must match one.'),
  excludeUrlPatterns: patternList('Regular expressions. A URL that matches one is left out.'),
};
