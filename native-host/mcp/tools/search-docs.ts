import * as z from 'zod';
import { count } from '../../../src/engine/base/plural.ts';
import { LONGEST_QUERY, searchCorpora, type SearchHit } from '../../operations/search.ts';
import { Job, WAIT_SECONDS } from '../jobs.ts';
import { corporaUnder } from '../locate.ts';
import { oneLine } from '../reply.ts';
import { offset, READS_FOLDERS, type Served, shortText, type Tool, tool } from '../tool.ts';
import { NO_CORPUS } from './list-docs.ts';

const entryOf = ({ path, line, heading, url, excerpt }: SearchHit): string =>
  [`path: ${path}`, `line: ${line}`, `heading: ${heading}`, `source: ${url}`, excerpt].map(oneLine).join('\n');

export const searchDocs = ({ catalog }: Served): Tool =>
  tool({
    name: 'search_docs',
    description:
      'Searches the stored manuals by section. An exact API name (json.dumps, std::vector, --flag) finds its definition first; other words match by their stems. Each hit has a file path, line, heading, source URL and excerpt.',
    annotations: READS_FOLDERS,
    input: {
      query: z.string().min(1).max(LONGEST_QUERY).describe('An API name, or some words.'),
      limit: z.int().min(1).max(200).default(10).describe('How many hits.'),
      corpus: shortText.optional().describe('Only this corpus, by its path in list_docs.'),
      offset,
    },
    async run({ query, limit, corpus, offset }, call) {
      const corpora = corporaUnder(catalog, corpus);
      if (!corpora.length) return { head: NO_CORPUS };
      const warnings: string[] = [];
      const onWarning = (warning: string) => warnings.push(`Warning: ${oneLine(warning)}`);
      const job = new Job(() => searchCorpora(corpora, query, { limit, onWarning }));
      job.status = 'Indexing the pages.';
      if (!(await job.wait(WAIT_SECONDS, call)))
        return { head: 'The pages are still being indexed. Call again with the same arguments.' };
      const hits = await job.result;
      const head = hits.length
        ? `${count(hits.length, 'hit')}, best first${hits.length === limit ? '; a higher limit may give more' : ''}. To read one, call read_doc with its path and line, and its heading as section.`
        : `Nothing matches in ${count(corpora.length, 'corpus', 'corpora')}. Try other words.`;
      const text = [...warnings, ...hits.map(entryOf)].join('\n\n');
      return { head, untrusted: text ? { source: 'the source URL of each hit', text, offset } : undefined };
    },
  });
