// The background is the only writer of summaries. It answers from memory, so that the views still learn of a
// failure when the store is too full to record it.
import { UsageError } from '../../engine/base/errors.ts';
import { announceLibrary } from '../messages/library-changes.ts';
import { eraseIcon } from '../site-icons.ts';
import { eraseStartLinks } from '../start-links.ts';
import { eraseIndexFolder } from '../store/index-folder.ts';
import { eraseCorpus, readSummaries, writeSummary } from '../store/summaries.ts';
import type { CorpusSummary } from '../summary.ts';
import { showOnBadge } from './badge.ts';

type Library = Map<string, CorpusSummary>;

let loading: Promise<Library> | undefined;

function library(): Promise<Library> {
  loading ??= readSummaries().then((summaries) => new Map(summaries.map((summary) => [summary.id, summary])));
  loading.catch(() => (loading = undefined));
  return loading;
}

const newestFirst = (corpora: Library) => [...corpora.values()].sort((a, b) => b.createdAt.localeCompare(a.createdAt));

function announce(corpora: Library): void {
  const list = newestFirst(corpora);
  announceLibrary(list);
  showOnBadge(list);
}

function find(corpora: Library, id: string): CorpusSummary {
  const summary = corpora.get(id);
  if (!summary) throw new UsageError('This corpus has been deleted.');
  return summary;
}

export const listCorpora = async (): Promise<CorpusSummary[]> => newestFirst(await library());

export const getSummary = async (id: string): Promise<CorpusSummary> => find(await library(), id);

export async function addSummary(summary: CorpusSummary): Promise<void> {
  const corpora = await library();
  await writeSummary(summary);
  announce(corpora.set(summary.id, summary));
}

export async function updateSummary(id: string, change: Partial<CorpusSummary>): Promise<void> {
  const corpora = await library();
  const summary = { ...find(corpora, id), ...change };
  announce(corpora.set(id, summary));
  await writeSummary(summary);
}

export async function removeSummary(id: string): Promise<void> {
  const corpora = await library();
  await eraseCorpus(id);
  corpora.delete(id);
  announce(corpora);
  await eraseIcon(id);
  await eraseStartLinks(id);
  await eraseIndexFolder(id);
}
