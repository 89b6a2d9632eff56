import { ExtractionError, FetchError } from '../../base/errors.ts';
import { count } from '../../base/plural.ts';
import type { Corpus, Run } from '../../corpus/corpus.ts';
import { IF_REAL, lacksLogin } from '../../corpus/notices.ts';
import type { Entry } from '../../model/entry.ts';
import { isTransient } from '../../model/problem.ts';
import { LoginNeeded } from '../../read/login-wall.ts';
import { sourceFor } from '../../sources/index.ts';
import { followsLinks } from '../../sources/source.ts';
import { pageKey } from '../../url/identity.ts';
import { patternFilter } from '../../url/patterns.ts';
import { isMost } from './thresholds.ts';

const UNTOUCHED = 'The stored pages are unchanged.';

const heldBack = (what: string) => new FetchError('http', `${what} ${UNTOUCHED} ${IF_REAL}`, { detail: 'held-back' });

/** The error when a finished run is a failure as a whole, and must not replace the corpus before it. */
export function failureOfRun(corpus: Corpus, previous: Corpus | undefined, entries: Entry[], run: Run) {
  if (!entries.length) return undefined;
  const failedKeys = new Set(corpus.problems.map((problem) => pageKey(problem.url)));
  const keys = new Set(corpus.pages.map((page) => page.key));
  const loaded = entries.filter(
    ({ key, outcome }) => outcome.state === 'page' && keys.has(key) && !failedKeys.has(key),
  );
  const errors = corpus.problems.filter((problem) => problem.kind === 'error');

  const walled = errors.filter((problem) => problem.reason === 'login');
  if (walled.length && !loaded.length) return new LoginNeeded(walled[0]!.url, 'a sign-in for every page');
  if (lacksLogin(errors) && !loaded.length)
    return new LoginNeeded(errors[0]!.url, 'less than it showed to a signed-in reader');
  const held = errors.find((problem) => problem.reason === 'held-back');
  if (held && !loaded.length)
    return heldBack(`Every page has changed at once, as in an outage. ${held.url}: ${held.message}.`);
  if (!loaded.length || !corpus.pages.length) {
    const first = errors.find((problem) => problem.url === run.startUrl) ?? errors[0] ?? corpus.problems[0];
    const message = `No page could be read${first ? `. ${first.url}: ${first.message.replace(/\.$/, '')}` : ` under ${run.scope}`}.${previous ? ` ${UNTOUCHED}` : ''}`;
    return first && (isTransient(first) || first.reason === 'not-found' || first.reason === 'soft-404')
      ? new FetchError('http', message)
      : new ExtractionError('empty', message);
  }

  const source = sourceFor(run.settings.source);
  const isIncluded = patternFilter(run.settings.include, []);
  if (previous && source.isSection && !entries.some(({ url }) => isIncluded(url)))
    return new ExtractionError('empty', `The include patterns match nothing in the section ${run.scope}. ${UNTOUCHED}`);

  const askedBy = ({ settings }: Run | Corpus) => JSON.stringify([settings.source, settings.include, settings.exclude]);
  if (!previous || askedBy(previous) !== askedBy(run) || run.acceptsChanges || !followsLinks(source)) return undefined;
  const paths = new Set(corpus.pages.map((page) => page.outputPath));
  const lost = previous.pages.filter((page) => !paths.has(page.outputPath)).length;
  if (!previous.scope || previous.scope === corpus.scope || !isMost(lost, previous.pages.length)) return undefined;
  return heldBack(
    `The start URL now leads to ${run.startUrl}, where ${count(lost, 'page')} of the corpus cannot be found.`,
  );
}
