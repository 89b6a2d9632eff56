import fs from 'node:fs';
import { basename, join, resolve } from 'node:path';
import * as z from 'zod';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { type Ecosystem, foldersUp, nearestWith, textIn, tomlIn } from './ecosystem.ts';
import { repositoryLead, siteLead } from './leads.ts';
import { poetryEnvironments } from './poetry.ts';

const PROJECT_FILES = ['pyproject.toml', 'requirements.txt'];

const requirements = z.array(z.unknown()).catch([]);
const table = z.record(z.string(), z.unknown()).catch({});
const groups = z.record(z.string(), requirements).catch({});
const poetry = z.object({
  dependencies: table,
  'dev-dependencies': table,
  group: z.record(z.string(), z.object({ dependencies: table })).catch({}),
});
const pyproject = z.object({
  project: z.object({ dependencies: requirements, 'optional-dependencies': groups }).optional(),
  'dependency-groups': groups,
  tool: z.object({ poetry: poetry.optional() }).optional(),
});

const normalised = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');
const entriesOf = (dir: string): string[] => tryOr(() => fs.readdirSync(dir), []).map((name) => join(dir, name));

/** The project's own virtual environments, whatever they are called, then Poetry's, and then an active one elsewhere. */
function sitePackages(dir: string): string[] {
  const active = ['VIRTUAL_ENV', 'CONDA_PREFIX']
    .flatMap((name) => process.env[name] || [])
    .map((path) => resolve(path));
  const likelihood = (path: string) => (active.includes(path) ? 2 : +/^\.?venv$/.test(basename(path)));
  const own = foldersUp(dir).flatMap((folder) =>
    entriesOf(folder)
      .filter((path) => fs.existsSync(join(path, 'pyvenv.cfg')))
      .sort((a, b) => likelihood(b) - likelihood(a)),
  );
  const project = nearestWith(dir, 'pyproject.toml');
  const environments = [...own, ...(project ? poetryEnvironments(project) : []), ...active];
  return environments.flatMap((root) =>
    [...entriesOf(join(root, 'lib')), join(root, 'Lib')].map((lib) => join(lib, 'site-packages')),
  );
}

/** Its fields by lower-case name, and its `Project-URL`s by their label, as `url label`. */
function metadataIn(path: string): Map<string, string> {
  const [head = ''] = textIn(path).split(/\r?\n\r?\n/);
  const fields = [...head.matchAll(/^([\w-]+):[ \t]*(.*)/gm)].map(([, name, value]): [string, string] => {
    const [, label, url] = (/^project-url$/i.test(name!) && /^([^,]*),(.*)/.exec(value!)) || [];
    return url
      ? [`url ${label!.toLowerCase().replace(/[^a-z]/g, '')}`, url.trim()]
      : [name!.toLowerCase(), value!.trim()];
  });
  return new Map(fields.toReversed());
}

export const python: Ecosystem = {
  name: 'pypi',
  direct(dir) {
    const project = nearestWith(dir, ...PROJECT_FILES);
    const [toml, list] = PROJECT_FILES.map(
      (name) => project && fs.existsSync(join(project, name)) && join(project, name),
    );
    const { project: own, tool, 'dependency-groups': more } = pyproject.parse(toml ? tomlIn(toml) : {});
    const inGroups = Object.values(tool?.poetry?.group ?? {}).map((group) => group.dependencies);
    const tables = [tool?.poetry?.dependencies, tool?.poetry?.['dev-dependencies'], ...inGroups];
    const lines = [
      ...(own?.dependencies ?? []),
      ...tables.flatMap((one) => Object.keys(one ?? {})).filter((name) => name !== 'python'),
      ...Object.values({ ...own?.['optional-dependencies'], ...more }).flat(),
      ...(list ? textIn(list).split(/\r\n?|\n/) : []),
    ];
    const names = lines.flatMap(
      (line) => (typeof line === 'string' && /^\s*([a-z\d][\w.-]*)\s*($|[[(<>=!~;@#\\])/i.exec(line)?.[1]) || [],
    );
    return [...new Set(names.map(normalised))];
  },
  find(name, dir) {
    const isOwn = (path: string) =>
      normalised(/([^/\\]+)-[^-/\\]+\.dist-info$/.exec(path)?.[1] ?? '') === normalised(name);
    const folder = sitePackages(dir).flatMap(entriesOf).find(isOwn);
    const fields = folder && metadataIn(join(folder, 'METADATA'));
    if (!folder || !fields || !fields.has('version')) return undefined;
    const first = (...keys: string[]) => keys.map((key) => fields.get(key)).find(Boolean);
    const home = first('url homepage', 'home-page');
    const source = first('url source', 'url repository', 'url sourcecode', 'url github', 'url code');
    const [docs, site] = [siteLead(first('url documentation', 'url docs')), siteLead(home)];
    const leads = [
      ...docs,
      ...(docs.length ? [] : site),
      ...repositoryLead(source ?? (site.length ? undefined : home)),
    ];
    return {
      name: normalised(name),
      publishedAs: normalised(name),
      version: fields.get('version')!,
      project: nearestWith(dir, ...PROJECT_FILES) ?? dir,
      leads,
      api: async () => (await import('../reference/python/index.ts')).pythonApi(folder),
    };
  },
};
