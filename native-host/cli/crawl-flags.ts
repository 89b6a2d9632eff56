import type { SourceName } from '../../src/engine/sources/index.ts';
import type { UpdateOptions } from '../operations/plan.ts';

export interface CrawlFlags extends Omit<UpdateOptions, 'headers' | 'concurrency' | 'includeLinks'> {
  baseUrl?: string;
  source?: SourceName;
  takeOver?: boolean;
  threads?: number;
  links: boolean;
  header?: Record<string, string>;
  headerHost?: string[];
  allowHost?: string[];
  untracked?: boolean;
  check?: boolean;
  strict?: boolean;
  json?: boolean;
  quiet?: boolean;
  verbose?: boolean;
}

export const FLAG_NAMES = {
  url: 'URL',
  rootUrl: 'URL',
  llmsUrl: 'URL',
  limit: '--limit',
  baseUrl: '--base-url',
  maxDepth: '--depth',
  maxPages: '--max-pages',
  concurrency: '--threads',
  delayMs: '--delay',
  timeoutMs: '--timeout',
  include: '--include',
  exclude: '--exclude',
  unexclude: '--unexclude',
  selector: '--selector',
  userAgent: '--user-agent',
};

export const optionsOf = ({ threads, links, header, headerHost, allowHost, untracked, ...flags }: CrawlFlags) => ({
  ...flags,
  concurrency: threads,
  includeLinks: links ? undefined : false,
  headers: header,
  headerHosts: headerHost,
  tracked: untracked ? false : flags.tracked,
  allowHosts: allowHost,
});
