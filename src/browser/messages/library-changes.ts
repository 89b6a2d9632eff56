import type { CorpusSummary } from '../summary.ts';
import { newsChannel } from './news.ts';

export const { announce: announceLibrary, listen: onLibraryChange } = newsChannel<CorpusSummary[]>('library-changes');
