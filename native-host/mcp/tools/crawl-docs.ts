import * as z from 'zod';
import { OffprintError, UsageError } from '../../../src/engine/base/errors.ts';
import { SOURCE_NAMES, sourceAt, sourceFor } from '../../../src/engine/sources/index.ts';
import { parseSettings } from '../../../src/engine/sources/settings.ts';
import { corpusName } from '../../../src/engine/url/corpus-name.ts';
import { shownPath } from '../../corpora/catalog.ts';
import { holdsManifest } from '../../corpora/listing.ts';
import { defaultOutputOf, locate } from '../../local/location.ts';
import { vendorFolderOf } from '../../operations/add.ts';
import { outputFolder } from '../check-output.ts';
import { servedDependency, servedPath } from '../check-source.ts';
import { crawlInto, type CrawlOutcome, type CrawlRequest } from '../crawl-into.ts';
import { crawlReport } from '../crawl-report.ts';
import { type Job, Jobs, WAIT_SECONDS } from '../jobs.ts';
import { browser, type Served, shortText, type Tool, tool } from '../tool.ts';

const AT_ONCE = 4;
const KEPT_RESULTS = 20;

const patterns = z.array(shortText).max(100).optional();
const input = {
  url: shortText
    .optional()
    .describe(
      'A page of the manual, a PDF, Office or OpenAPI file, a notebook, or a folder or file inside the served folders. Leave it out to refresh the corpus in output.',
    ),
  dependency: shortText
    .optional()
    .describe(
      'In place of url: an installed npm, Python or Rust package, whose docs are found at its installed version. The default output is docs/vendor/NAME.',
    ),
  offline: z.boolean().optional().describe('With dependency: uses only what is on disk.'),
  source: z
    .enum(SOURCE_NAMES)
    .optional()
    .describe('The default is to recognise it by url. For a url-list, url holds all the URLs, one a line.'),
  output: shortText
    .optional()
    .describe('The corpus folder, inside the served folders. The default is named after the URL.'),
  limit: shortText.optional().describe("The URL prefix to stay under. The default is the start page's section."),
  max_pages: z.int().min(1).optional(),
  depth: z.int().min(0).optional().describe('The start page is depth 1; 0 is unlimited.'),
  include: patterns.describe('Regular expressions: follow only the links that match one.'),
  exclude: patterns.describe('Regular expressions: follow no link that matches one.'),
  take: patterns.describe('Kinds of URL, as a result names them, to store although they were skipped.'),
  drop: patterns.describe('Kinds of URL to leave out, such as */comments.'),
  selector: shortText.optional().describe('CSS selector of the content. The default is to find it.'),
  render: z
    .boolean()
    .optional()
    .describe("True always runs the pages' scripts. False runs them only where a page is empty without."),
  base_url: shortText.optional().describe('The public address of a folder.'),
  pdfs: z.boolean().optional().describe('Also converts the PDFs and Office files that pages link to.'),
  images: z.boolean().optional().describe('Also stores the images.'),
  all_versions: z.boolean().optional().describe("Also mirrors the section's other releases and languages."),
  accept_changes: z.boolean().optional().describe('Takes a change that a refresh held back as an outage.'),
  browser,
  wait_seconds: z
    .number()
    .min(0)
    .max(50)
    .optional()
    .describe('How long to wait for the end before replying. The default is 20.'),
  stop: z.boolean().default(false).describe('Stops the crawl into output. The next call resumes it.'),
};

const addressOf = (url: string, type?: string): string =>
  sourceFor(parseSettings({ source: sourceAt(url, { type }) }).source).address;

function outputAskedFor({ url, dependency, output }: CrawlRequest, { catalog }: Served): string | undefined {
  if (dependency) return output ?? vendorFolderOf(servedDependency(catalog, dependency));
  // Only a refresh may name a corpus by its last folder, since a new one may be meant to lie elsewhere.
  return (!url && output && catalog.meaningsOrNamed(output).find(holdsManifest)) || output;
}

export function crawlDocs(served: Served): Tool {
  const crawls = new Jobs<CrawlOutcome>(served.closing, KEPT_RESULTS);
  const startUrls = new WeakMap<Job<CrawlOutcome>, string | undefined>();

  function start(asked: CrawlRequest, dir: string): Job<CrawlOutcome> {
    const running = crawls.running.map(([output]) => shownPath(output));
    if (running.length >= AT_ONCE)
      throw new UsageError(`${AT_ONCE} crawls are running already: ${running.join(', ')}. Wait for one, or stop it.`);
    const job = crawls.start(dir, (own) => crawlInto(dir, asked, served, own));
    startUrls.set(job, asked.url);
    return job;
  }

  return tool({
    name: 'crawl_docs',
    description:
      'Mirrors a section of a documentation site into a folder of Markdown files, or refreshes one. A long crawl goes on in the background: call again with the same url or output to see how it stands and to get its result.',
    // A refresh replaces and removes pages.
    annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: true },
    input,
    async run({ wait_seconds: seconds = WAIT_SECONDS, stop, ...asked }, call) {
      const { url, dependency } = asked;
      if (url && dependency) throw new UsageError('Give a url or a dependency, not both.');
      const output = outputAskedFor(asked, served);
      if (!url && !output)
        throw new UsageError('Give a url to crawl, a dependency, or the output of a corpus to refresh.');
      const path = url ? servedPath(served.catalog, url, asked.source) : undefined;
      const name = path ? defaultOutputOf(locate(path)) : url && corpusName(addressOf(url, asked.source));
      const [sameUrl] = [...crawls.running, ...crawls.all].find(([, job]) => url && startUrls.get(job) === url) ?? [];
      const dir = outputFolder(served.catalog, output ?? sameUrl ?? name!);
      const shown = JSON.stringify(shownPath(dir));
      let job = crawls.get(dir);
      if (job && url && (startUrls.get(job) ?? url) !== url) {
        if (!job.hasEnded)
          throw new UsageError(`A crawl of another address is running in ${shown}. Wait for it, or stop it.`);
        job = undefined;
      }
      if (stop && (!job || job.hasEnded)) return { head: `No crawl is running in ${shown}.` };
      job ??= start(asked, dir);
      if (stop) {
        await job.stop(new OffprintError('stopped', 'Stopped.'));
        crawls.forget(dir);
        return { head: `Stopped: ${job.status} Calling crawl_docs as before resumes the crawl.` };
      }
      if (!(await job.wait(seconds, call))) {
        return {
          head: `Running: ${job.status} The crawl goes on, and the files are written when it ends. Call crawl_docs with output=${shown} to wait for the result, or add stop=true.`,
        };
      }
      crawls.forget(dir);
      return crawlReport(await job.result);
    },
  });
}
