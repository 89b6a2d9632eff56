import { count } from '../../../src/engine/base/plural.ts';
import type { CrawlEvent, Progress } from '../../../src/engine/crawl/events.ts';
import { decodeLeniently } from '../../../src/engine/url/web-url.ts';
import { problemLine } from '../../operations/summary.ts';
import { isLocalAddress, withLocalPaths } from '../../../src/engine/url/local-address.ts';
import { isLive, paint, printable, say } from './terminal.ts';

const BAR_WIDTH = 24;
const STATUS_WIDTH = 50;
const MOST_SLOTS = 10;
const PLAIN_EVERY_MS = 5000;

const settled = ({ pages, errors }: Progress): number => pages + errors;
const duration = (seconds: number): string =>
  seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;

/** Makes the status line. The rate counts only this run's pages, not those that it resumed with. */
function statusWriter(): (progress: Progress) => string {
  let first: { at: number; settled: number } | undefined;
  return (progress) => {
    if (progress.queued) first ??= { at: Date.now(), settled: settled(progress) };
    const rate = first ? (settled(progress) - first.settled) / ((Date.now() - first.at) / 1000) : 0;
    const pace = progress.waitingUntil
      ? [`the site asks to wait ${duration((progress.waitingUntil - Date.now()) / 1000)}`]
      : rate > 0
        ? [`${rate.toFixed(1)}/s`, `${duration(progress.queued / rate)} left`]
        : [];
    return [
      `${progress.pages}/${progress.pages + progress.queued} pages`,
      ...pace,
      count(progress.errors, 'error'),
    ].join(', ');
  };
}

function frame(progress: Progress, status: string): string {
  // A terminal that does not know its size reports 0.
  const [columns, rows] = [process.stderr.columns || 80, process.stderr.rows || 24];
  const fit = (line: string) => (line.length < columns ? line : `${line.slice(0, columns - 2)}…`);
  const width = Math.max(0, Math.min(BAR_WIDTH, columns - STATUS_WIDTH));
  const filled = Math.round((width * settled(progress)) / (settled(progress) + progress.queued || 1));
  const slots = progress.active.slice(0, Math.max(0, Math.min(MOST_SLOTS, rows - 4)));
  const shown = (url: string) =>
    (progress.scope && url.startsWith(progress.scope) && url.slice(progress.scope.length)) || url;
  return [
    fit(progress.scope ? `Section ${withLocalPaths(progress.scope) || '.'}` : 'Reading the start page'),
    `${paint('cyan', '█'.repeat(filled))}${paint('dim', '░'.repeat(width - filled))}${width ? ' ' : ''}${status}`,
    ...slots.map((url) => paint('dim', fit(`  ${printable(decodeLeniently(shown(url)))}`))),
  ].join('\n');
}

function lineFor(event: CrawlEvent, verbose = false): string | undefined {
  if (event.type === 'notice') return event.message;
  if (event.type === 'page') return verbose ? `page ${event.url}` : undefined;
  return event.type === 'problem' && verbose ? problemLine(event.problem) : undefined;
}

/** A live display on a terminal, and plain lines anywhere else. */
export async function showProgress({ quiet, verbose }: { quiet?: boolean; verbose?: boolean }) {
  const status = statusWriter();
  const draw =
    isLive() && !quiet ? (await import('log-update')).createLogUpdate(process.stderr, { showCursor: true }) : undefined;
  let lastPlain = Date.now();
  let scope = '';
  return {
    isLive: !!draw,
    stop: () => draw?.clear(),
    onEvent(event: CrawlEvent): void {
      const line = lineFor(event, verbose);
      if (line) {
        draw?.clear();
        say(line);
      }
      if (event.type !== 'progress') return;
      const text = status(event.progress);
      if (draw) return draw(frame(event.progress, text));
      if (event.progress.scope !== scope && !isLocalAddress(event.progress.scope))
        say(`Section ${(scope = event.progress.scope)}`);
      if (quiet || Date.now() - lastPlain < PLAIN_EVERY_MS) return;
      lastPlain = Date.now();
      say(text);
    },
  };
}
