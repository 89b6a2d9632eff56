// A repository with installed packages that ship their docs.
import fs from 'node:fs';
import { join } from 'node:path';
import { add } from '../../dist/index.js';
import { offprint, scratchFolder, writeFiles } from './command.js';
import { gitIn } from './git.js';

export const packageFiles = (name, version, pages = {}) => ({
  [`node_modules/${name}/package.json`]: JSON.stringify({ name, version }),
  ...Object.fromEntries(
    Object.entries({ index: 'Start here.', firing: 'Fire slowly.', cooling: 'Let it cool.', ...pages }).map(
      ([page, text]) => [`node_modules/${name}/docs/${page}.md`, `# On ${page}\n\n${text}\n`],
    ),
  ),
});

export function projectAt(dir) {
  return {
    dir,
    ...gitIn(dir),
    run: (...args) => offprint(args, { cwd: dir }),
    read: (name) => fs.readFileSync(join(dir, name), 'utf8'),
    has: (name) => fs.existsSync(join(dir, name)),
    write: (files) => writeFiles(dir, files),
  };
}

/** The docs of each of `names` are in `docs/vendor`. */
export async function teamProject(names, files = {}) {
  const project = projectAt(scratchFolder());
  project.git('init');
  const dependencies = Object.fromEntries(names.map((name) => [name, '*']));
  project.write({ '.gitignore': 'node_modules/\n', 'package.json': JSON.stringify({ dependencies }), ...files });
  for (const name of names) {
    project.write(packageFiles(name, '1.0.0'));
    await add({ name, dir: project.dir, offline: true });
  }
  return project;
}
