// A project on disk with installed packages, for `add`.
import { join } from 'node:path';
import { offprint, scratchFolder, writeFiles } from './command.js';

export function project(files, env) {
  const cwd = writeFiles(scratchFolder(), { '.git/HEAD': '', ...files });
  const run = (...args) => offprint(args, { cwd, env: { VIRTUAL_ENV: '', CONDA_PREFIX: '', CARGO_HOME: cwd, ...env } });
  return { cwd, run, corpus: (name = 'kiln') => join(cwd, 'docs/vendor', name) };
}

export const below = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

export const npmPackage = (fields, name = 'kiln', files = {}) =>
  below(`node_modules/${name}`, {
    'package.json': JSON.stringify({ name, ...fields }),
    'README.md': '# Readme',
    ...files,
  });

/** Declarations of a function for each name. */
export const declaring = (names) => ({
  'index.d.ts': names.map((name) => `export declare function ${name}(): void;`).join('\n'),
});

export const allow = ({ origin }) => ['--allow-host', new URL(origin).host, '--delay', '0'];
