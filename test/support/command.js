// The built command and library, and the folders that they write.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export function scratchFolder() {
  const dir = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'offprint-test-')));
  onTestFinished(() => fs.rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export function writeFiles(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(dir, path)), { recursive: true });
    fs.writeFileSync(join(dir, path), content);
  }
  return dir;
}

/** Resolves with the exit status and the output. The promise's `child` can be signalled meanwhile. */
export function offprint(args, { input = '', env, cwd, through = [] } = {}) {
  const [program, ...rest] = [...through, process.execPath, CLI, ...args];
  const child = spawn(program, rest, { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (data) => (output[name] += data));
  child.stdin.on('error', () => {}).end(input);
  return Object.assign(new Promise((resolve) => child.on('close', (status) => resolve({ status, ...output }))), {
    child,
  });
}

/** Every file of a corpus folder by its path, without Offprint's own state. */
export function filesIn(dir) {
  const paths = fs.existsSync(dir)
    ? fs.readdirSync(dir, { recursive: true }).map((path) => path.replaceAll('\\', '/'))
    : [];
  const files = paths.filter((path) => !path.startsWith('.offprint') && fs.lstatSync(join(dir, path)).isFile());
  return Object.fromEntries(files.sort().map((path) => [path, fs.readFileSync(join(dir, path), 'utf8')]));
}

export const pagesIn = (dir) =>
  Object.fromEntries(Object.entries(filesIn(dir)).filter(([path]) => path.endsWith('.md')));

export const jsonIn = (dir, name = '_manifest.json') => JSON.parse(fs.readFileSync(join(dir, name), 'utf8'));
