import { UsageError } from '../../src/engine/base/errors.ts';
import { LOCAL_SOURCE, sourceTypeNamed } from '../../src/engine/sources/index.ts';
import { parseWebUrl } from '../../src/engine/url/web-url.ts';
import { readText } from '../folder/text-file.ts';
import { namesPath } from '../local/written-path.ts';
import { planCrawl } from '../operations/plan.ts';
import { type CrawlFlags, FLAG_NAMES, optionsOf } from './crawl-flags.ts';
import { printJson, say } from './output/terminal.ts';
import { hintAtInit, runShown } from './run-shown.ts';

export async function crawlAction(argument: string | undefined, flags: CrawlFlags): Promise<void> {
  // In `offprint --zip URL` the option has swallowed the address.
  const swallowed =
    !argument && !flags.url && typeof flags.zip === 'string' && /^https?:/i.test(flags.zip) ? flags.zip : undefined;
  const url = argument ?? flags.url ?? swallowed;
  if (url === undefined)
    throw new UsageError(
      'Name the URL to crawl, as in: offprint https://docs.example.com/guide/. See offprint --help.',
    );
  const isFile = flags.source && sourceTypeNamed(flags.source).form?.describeList && !parseWebUrl(url);
  const text = isFile ? readText(url, (warning) => say(`warning: ${warning}`, 'yellow')) : url;
  const source = flags.source ?? (namesPath(url) ? LOCAL_SOURCE : undefined);
  const plan = planCrawl({ ...optionsOf(flags), source, url: text, zip: swallowed ? true : flags.zip }, FLAG_NAMES);
  const summary = await runShown(plan, flags);
  if (flags.json) printJson(summary);
  hintAtInit(summary, flags);
}
