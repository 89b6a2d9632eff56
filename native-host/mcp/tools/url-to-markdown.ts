import * as z from 'zod';
import { UsageError } from '../../../src/engine/base/errors.ts';
import { webUrlError } from '../../../src/engine/url/web-url.ts';
import { bridgeError } from '../../../src/protocol/errors.ts';
import { isShared } from '../../bridge/client.ts';
import { markdownOf, readUrl } from '../../operations/page.ts';
import { Jobs, WAIT_SECONDS } from '../jobs.ts';
import { oneLine } from '../reply.ts';
import { byBestRoute } from '../route.ts';
import { browser, offset, type Served, shortText, type Tool, tool } from '../tool.ts';

/** Pages stay in memory so that their later parts fit the first, whatever the site does meanwhile. */
const KEPT_PAGES = 8;

export function urlToMarkdown(served: Served): Tool {
  const loads = new Jobs<{ source: string; text: string; usedBrowser: boolean }>(served.closing, KEPT_PAGES);
  const answered = new WeakSet<object>();
  return tool({
    name: 'url_to_markdown',
    description: 'Loads one web page and returns its content as Markdown. Writes no file.',
    annotations: { readOnlyHint: true, openWorldHint: true },
    input: {
      url: shortText.describe('An http or https address.'),
      include_links: z.boolean().default(true).describe("False keeps each link's text and drops its address."),
      render: z
        .boolean()
        .default(false)
        .describe("True always runs the page's scripts. False runs them only if the page is empty without."),
      browser,
      offset,
    },
    async run({ offset, ...asked }, call) {
      const { url, include_links: includeLinks, render } = asked;
      const error = webUrlError(url);
      if (error) throw new UsageError(error);
      const key = JSON.stringify(asked);
      let job = loads.get(key);
      if (!job || (answered.has(job) && !offset)) {
        job = loads.start(key, async ({ signal, report }) => {
          report('Loading the page.');
          const options = { includeLinks, render: render ? 'force' : 'auto', signal } as const;
          const { result, notes, usedBrowser } = await byBestRoute(served, { ...asked, report }, (route) =>
            readUrl(url, { ...options, ...route }),
          );
          const markdown = markdownOf(result, { onWarning: (warning) => notes.push(warning) });
          return {
            usedBrowser,
            source: result.url ?? url,
            text: markdown + notes.map((note) => `\nWarning: ${oneLine(note)}`).join(''),
          };
        });
      }
      if (!(await job.wait(WAIT_SECONDS, call)))
        return { head: `Not ready yet. ${job.status} Call again with the same arguments.` };
      answered.add(job);
      job.result.catch(() => loads.forget(key));
      const { usedBrowser, ...page } = await job.result;
      if (usedBrowser && !(await isShared(url))) {
        loads.forget(key);
        throw bridgeError('not-shared', `${url} is no longer shared.`);
      }
      return { untrusted: { ...page, offset } };
    },
  });
}
