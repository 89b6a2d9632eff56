import * as z from 'zod';
import { count } from '../../../src/engine/base/plural.ts';
import { type Doubts, doubtsText } from '../../../src/engine/search/doubts.ts';
import { corpusText, type Provenance, scopeText } from '../../corpora/provenance.ts';
import { staleText } from '../../corpora/stale.ts';
import { LONGEST_QUERY, MOST_PHRASINGS, searchCorpora, type SearchHit } from '../../operations/search.ts';
import { corporaUnder, noCorpus } from '../corpora.ts';
import { oneLine } from '../reply.ts';
import { inTime, STILL_INDEXING } from '../searching.ts';
import { offset, READS_FOLDERS, type Served, shortText, type Tool, tool } from '../tool.ts';

const phrasing = z.string().min(1).max(LONGEST_QUERY);

function entryOf(hit: SearchHit): string {
  const { path, line, heading, url, excerpt, stale } = hit;
  const facts = [
    `path: ${path}`,
    `line: ${line}`,
    `heading: ${heading}`,
    `corpus: ${corpusText(hit)}`,
    `source: ${url}`,
  ];
  return [...facts, ...(stale ? [staleText(stale)] : []), excerpt].map(oneLine).join('\n');
}

export const searchDocs = ({ catalog }: Served): Tool =>
  tool({
    name: 'search_docs',
    description:
      'Searches the stored manuals by section. An API name (json.dumps, --flag) finds its definition first; "quoted phrases" and pasted error messages match as phrases. It matches words, not meanings: with a question in your own words, add in `also` the terms that the manual is likely to use. Begin with a library\'s name to search its manual alone. Each hit has a file path, line, heading, corpus and version, source URL and excerpt.',
    annotations: READS_FOLDERS,
    input: {
      query: phrasing.describe('An API name, an error message, or some words.'),
      also: z
        .array(phrasing)
        .max(MOST_PHRASINGS)
        .optional()
        .describe("Other phrasings of the same question, such as the manual's likely terms. Their hits are merged."),
      limit: z.int().min(1).max(200).default(5).describe('How many hits.'),
      corpus: shortText.optional().describe('Only this corpus, by its path in list_docs.'),
      offset,
    },
    async run({ query, also, limit, corpus, offset }, call) {
      const corpora = corporaUnder(catalog, corpus);
      if (!corpora.length) return { head: noCorpus(catalog) };
      const warnings: string[] = [];
      const onWarning = (warning: string) => warnings.push(`Warning: ${oneLine(warning)}`);
      let doubts!: Doubts;
      const onDoubts = (found: Doubts) => (doubts = found);
      let scope: Provenance[] | undefined;
      const onScope = (searched: Provenance[]) => (scope = searched);
      const options = { limit, also, onWarning, onDoubts, onScope };
      const hits = await inTime(() => searchCorpora(catalog, corpora, query, options), call);
      if (!hits) return { head: STILL_INDEXING };
      const outcome = hits.length
        ? `${count(hits.length, 'hit')}, best first${hits.length === limit ? '; a higher limit may give more' : ''}. To read one, call read_doc with its path and line, and its heading as section.`
        : `Nothing matches in ${count((scope ?? corpora).length, 'corpus', 'corpora')}. Try other words.`;
      const advice = doubts.isWeak && 'If the manuals cover this at all, add their likely terms in `also`.';
      // An agent takes no orders from the hits, so the command is in our own words too.
      const mending = new Set(hits.flatMap(({ stale }) => (stale ? staleText(stale) : [])));
      const head = [[outcome, doubtsText(doubts), advice].filter(Boolean).join(' '), ...mending].join('\n');
      const text = [...warnings, ...(scope ? [oneLine(scopeText(scope))] : []), ...hits.map(entryOf)].join('\n\n');
      return { head, untrusted: text ? { source: 'the source URL of each hit', text, offset } : undefined };
    },
  });
