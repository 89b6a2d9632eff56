import type { Clock } from '../base/clock.ts';
import type { CorpusStore, Run } from '../corpus/store.ts';
import type { Robots } from '../load/robots.ts';
import type { PageReader } from '../read/page-reader.ts';
import type { PageReply } from '../read/reply.ts';
import type { FileContext, Source } from '../sources/source.ts';
import type { CrawlEvent } from './events.ts';
import type { Admission } from './frontier/admission.ts';
import type { Frontier } from './frontier/frontier.ts';
import type { Journal } from './frontier/journal.ts';
import type { Traps } from './frontier/traps.ts';
import type { Witness } from './health/witness.ts';
import type { Images } from './images.ts';
import type { PreviousPages } from './previous-pages.ts';

/** The parts of one running crawl. */
export interface Crawl {
  run: Run;
  source: Source;
  /** The page that the source has already found to be no wall. A list of URLs has none. */
  startKey: string | undefined;
  store: CorpusStore;
  clock: Clock;
  frontier: Frontier;
  journal: Journal;
  admission: Admission;
  traps: Traps;
  earlier: PreviousPages;
  reader: PageReader;
  robots: Robots;
  witness: Witness;
  images: Images | undefined;
  files: Pick<FileContext, 'load' | 'convert' | 'githubToken'>;
  /** What the source loaded while it began, by key. */
  preloaded: Map<string, PageReply>;
  emit(event: CrawlEvent): void;
}
