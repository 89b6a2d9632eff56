import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { tomlIn } from './ecosystem.ts';

const configSchema = z.object({
  'cache-dir': z.string().optional(),
  virtualenvs: z.object({ path: z.string().optional() }).optional(),
});
const activeSchema = z.record(z.string(), z.object({ minor: z.string() }));

function usualFolders(): { cache: string; config: string } {
  const { env, platform } = process;
  const home = (path: string) => join(homedir(), path, 'pypoetry');
  if (platform === 'darwin') return { cache: home('Library/Caches'), config: home('Library/Application Support') };
  const under = (name: string, fallback: string) => (env[name] ? join(env[name], 'pypoetry') : home(fallback));
  if (platform === 'win32')
    return {
      cache: join(under('LOCALAPPDATA', 'AppData/Local'), 'Cache'),
      config: under('APPDATA', 'AppData/Roaming'),
    };
  return { cache: under('XDG_CACHE_HOME', '.cache'), config: under('XDG_CONFIG_HOME', '.config') };
}

const tomlOr = <Schema extends z.ZodType>(path: string, schema: Schema) =>
  tryOr(() => schema.parse(tomlIn(path)), undefined);

/** The environments that Poetry keeps for a project outside it, the one in use first. */
export function poetryEnvironments(project: string): string[] {
  const [usual, { env }] = [usualFolders(), process];
  const configs = [join(project, 'poetry.toml'), join(env['POETRY_CONFIG_DIR'] ?? usual.config, 'config.toml')].map(
    (path) => tomlOr(path, configSchema),
  );
  const cache = env['POETRY_CACHE_DIR'] ?? configs.map((one) => one?.['cache-dir']).find(Boolean) ?? usual.cache;
  const path =
    env['POETRY_VIRTUALENVS_PATH'] ??
    configs.map((one) => one?.virtualenvs?.path).find(Boolean) ??
    '{cache-dir}/virtualenvs';
  const folder = resolve(project, path.replace('{cache-dir}', () => cache).replace(/^~/, homedir));
  // Poetry names each after a hash of the project's path.
  const hash = createHash('sha256')
    .update(process.platform === 'win32' ? project.toLowerCase() : project)
    .digest('base64url')
    .slice(0, 8);
  const active = Object.entries(tomlOr(join(folder, 'envs.toml'), activeSchema) ?? {}).map(
    ([name, { minor }]) => `${name}-py${minor}`,
  );
  return tryOr(() => fs.readdirSync(folder), [])
    .filter((name) => name.includes(`-${hash}-py`))
    .sort((a, b) => +active.includes(b) - +active.includes(a) || b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(folder, name));
}
