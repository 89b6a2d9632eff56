// The functions that crawl ask for the site's permission, so call them straight from the user's click.
import { OffprintError } from '../../engine/base/errors.ts';
import { checkSelector } from '../../engine/html/tree/select.ts';
import type { CrawlSettings } from '../../engine/sources/settings.ts';
import { type CrawlOptions, type CrawlRequest, settingsOf } from '../crawl-request.ts';
import { askForSites, refusedMessage } from '../site-permission.ts';
import { sitesOf } from '../sources.ts';
import type { CorpusSummary } from '../summary.ts';
import { ask } from './background.ts';

/** Throws a UsageError that names the field. */
export function checkRequest(request: CrawlRequest): CrawlSettings {
  const settings = settingsOf(request);
  if (settings.selector) checkSelector(settings.selector);
  return settings;
}

async function needPermission({ source }: CrawlSettings): Promise<void> {
  const sites = sitesOf(source);
  if (!(await askForSites(sites))) throw new OffprintError('permission', refusedMessage(sites));
}

/** Returns the id of the corpus, new or known. */
export async function requestCrawl(request: CrawlRequest): Promise<string> {
  const settings = checkRequest(request);
  const ticket = crypto.randomUUID();
  try {
    await Promise.all([ask('announceCrawl', ticket, request), needPermission(settings)]);
  } catch (error) {
    await ask('withdrawCrawl');
    throw error;
  }
  return ask('confirmCrawl', ticket, request);
}

/** Resumes or refreshes a corpus, with any changed options. */
export async function crawlAgain(
  { id, settings }: CorpusSummary,
  options: CrawlOptions = {},
  source: CrawlRequest['source'] = settings.source,
): Promise<void> {
  await needPermission(checkRequest({ source, options }));
  await ask('runWithOptions', id, options, ...(source === settings.source ? [] : [source]));
}

export async function crawlAgainTo(
  order: 'retryFailed' | 'acceptChanges',
  { id, settings }: CorpusSummary,
): Promise<void> {
  await needPermission(settings);
  await ask(order, id);
}
