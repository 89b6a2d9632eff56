import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const scratch = fs.mkdtempSync(join(tmpdir(), 'offprint-bench-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
export const newFolder = () => fs.mkdtempSync(join(scratch, 'run-'));

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs a Node program. Times are in seconds, and memory is the peak resident size in MB. */
export async function measureProcess(args) {
  const started = performance.now();
  const child = spawn(process.execPath, ['--import', new URL('report-usage.js', import.meta.url).href, ...args], {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const [stdout, stderr, usage, [status]] = await Promise.all([...child.stdio.slice(1).map(text), once(child, 'exit')]);
  if (status !== 0) throw new Error(`${args.slice(0, 3).join(' ')} failed:\n${stderr.slice(-2000)}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(usage);
  return {
    wall: (performance.now() - started) / 1000,
    cpu: (userCPUTime + systemCPUTime) / 1e6,
    memory: maxRSS / 1024,
    stdout,
  };
}

/** Crawls with the built command, and fails unless it got `pages` pages. */
export async function measureCommand(
  url,
  pages,
  { output = newFolder(), cli = here('../../dist/cli.js'), pace = ['--delay', '0'] } = {},
) {
  const args = [cli, url, '-o', output, '--max-pages', '100000', ...pace, '-q', '--json'];
  const { stdout, ...usage } = await measureProcess(args);
  const summary = JSON.parse(stdout);
  if (summary.pageCount !== pages) throw new Error(`The command got ${summary.pageCount} of ${pages} pages.`);
  return { ...usage, output, summary };
}

/** Runs the contenders in turn, round after round, so that a change in the machine's load hits all alike. */
export async function interleaved(contenders, rounds = ROUNDS) {
  const runs = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) runs[name].push(await run());
  }
  return {
    median: (name, key) => median(runs[name].map((run) => run[key])),
    ratio: (name, base, key) => median(runs[name].map((run, i) => run[key] / runs[base][i][key])),
  };
}

const rounded = (value) => (value >= 100 ? Math.round(value) : Number(value.toPrecision(3)));

/** Prints one figure. One that passes `most` is marked, and makes the exit status 1. */
export function report(name, value, unit, { most, detail = '' } = {}) {
  const verdict = most === undefined ? '' : `${value <= most ? 'ok' : 'MISSED'} (at most ${most})`;
  if (value > most) process.exitCode = 1;
  console.log(
    `  ${name.padEnd(52)} ${`${rounded(value)} ${unit}`.padEnd(12)} ${[verdict, detail].filter(Boolean).join('; ')}`,
  );
}

export const seconds = (value) => `${rounded(value)} s`;
