// What the benchmark downloads or builds once, and keeps in the user's cache.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { here } from './measure.js';

const FIRST_RELEASE = '98dde05';
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'offprint-bench');

/** A folder that `script` fills once. */
export function cached(name, script) {
  const folder = join(CACHE, name);
  if (!fs.existsSync(folder)) {
    fs.mkdirSync(CACHE, { recursive: true });
    const cwd = fs.mkdtempSync(join(CACHE, 'draft-'));
    execFileSync('sh', ['-ec', script], { cwd, stdio: 'pipe', env: { ...process.env, PROJECT: here('../..') } });
    fs.renameSync(cwd, folder);
  }
  return folder;
}

/** The path of the first release's command. */
export function firstRelease() {
  const build = `git -C "$PROJECT" archive ${FIRST_RELEASE} | tar x; npm ci --ignore-scripts; npm run build:host`;
  return join(cached(FIRST_RELEASE, build), 'dist/cli.js');
}
