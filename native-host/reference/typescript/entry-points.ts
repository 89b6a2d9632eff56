// The paths that a package can be imported by, and the declarations behind each.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { compareText } from '../../../src/engine/base/order.ts';
import { filesBelow } from '../../dependencies/shipped.ts';
import type { Api } from '../api.ts';

/** The project's own tsconfig plays no part, so that everyone gets the same reference. */
export const COMPILER_OPTIONS: ts.CompilerOptions = {
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  target: ts.ScriptTarget.ESNext,
  customConditions: ['node'],
  jsx: ts.JsxEmit.Preserve,
  lib: ['lib.esnext.d.ts'],
  types: [],
  noEmit: true,
};

const CONDITIONS = ['types', 'import', 'node', 'default', 'require'];
const TYPED = /\.[cm]?tsx?$/;
const DECLARATIONS = /\.d\.([cm]?)ts$/;
const SCRIPT_ENDING = /(\.d)?\.[cm]?[jt]sx?$/;

/** Build output, and copies for other module systems and compilers. */
const INTERNAL_PATH =
  /^(index$|(dist|lib|src|build|out|types|typings|internal|common|[ce]js|esm?\d*|umd|ts\d.*|v\d[\d.]*|tests?)(\/|$))|(^|\/)_/;

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

function targetOf(value: unknown): string | undefined {
  if (!isObject(value)) return typeof value === 'string' ? value : undefined;
  const choices = Object.entries(value).filter(([key]) => Array.isArray(value) || CONDITIONS.includes(key));
  return choices.map(([, choice]) => targetOf(choice)).find(Boolean);
}

/** The subpaths that a key such as `./locales/*` stands for. */
function expanded(key: string, target: string, root: string): string[] {
  const [before, after = ''] = target.replace(/^\.\//, '').split('*') as [string, string?];
  // Where any file will do, a script stands for its declarations and its source.
  const isEntry = (file: string) =>
    after
      ? SCRIPT_ENDING.test(file)
      : /\.[cm]?js$/.test(file) ||
        (DECLARATIONS.test(file) && !fs.existsSync(join(root, file.replace(DECLARATIONS, '.$1js'))));
  return filesBelow(root, before.replace(/[^/]*$/, ''))
    .filter((file) => file.startsWith(before) && file.endsWith(after) && isEntry(file))
    .map((file) =>
      key.replace('*', () => file.slice(before.length, file.length - after.length).replace(DECLARATIONS, '')),
    );
}

const packageIn = (root: string) =>
  (ts.readConfigFile(join(root, 'package.json'), ts.sys.readFile).config ?? {}) as {
    name?: string;
    version?: string;
    exports?: unknown;
  };

/** Without `exports` any file can be imported. Those near the top are meant to be, as `dayjs/plugin/utc` is. */
function evidentSubpaths(root: string): string[] {
  return filesBelow(root).flatMap((file) => {
    const [, path] = /^(.+?)(?:\/index\.d\.ts|\.d\.ts|\/package\.json)$/.exec(file) ?? [];
    return path && depthOf(path) <= 2 && !INTERNAL_PATH.test(path) ? `./${path}` : [];
  });
}

function subpathsIn(root: string): string[] {
  const { exports } = packageIn(root);
  if (!exports) return evidentSubpaths(root);
  return Object.entries(isObject(exports) ? exports : {}).flatMap(([key, value]) => {
    const target = key.startsWith('./') && targetOf(value);
    return !target ? [] : key.includes('*') ? expanded(key, target, root) : key;
  });
}

const depthOf = (path: string): number => path.split('/').length;

/** A module's name sorts before those that would be longer to type. */
export const plainestFirst = (a: string, b: string): number => depthOf(a) - depthOf(b) || compareText(a, b);

export interface EntryPoints {
  /** The declaration file for each import path, the plainest path first. */
  files: Map<string, string>;
  /** The real folders of the package and of its `@types` package. */
  roots: string[];
  typesFrom: Api['typesFrom'];
}

/** `holder` is the folder whose `node_modules` has the package. */
export function entryPointsOf(name: string, holder: string): EntryPoints {
  const cache = ts.createModuleResolutionCache(holder, (path) => path, COMPILER_OPTIONS);
  const importer = join(holder, 'importer.ts');
  const resolve = (path: string) =>
    ([ts.ModuleKind.ESNext, ts.ModuleKind.CommonJS] as const)
      .map(
        (mode) => ts.resolveModuleName(path, importer, COMPILER_OPTIONS, ts.sys, cache, undefined, mode).resolvedModule,
      )
      .find((module) => module && TYPED.test(module.resolvedFileName))?.resolvedFileName;
  const rootOf = (file: string): string =>
    fs.existsSync(join(file, 'package.json')) && /node_modules\/(@[^/]+\/)?[^/]+$/.test(file)
      ? file
      : file === dirname(file)
        ? ''
        : rootOf(dirname(file));

  const importedAs = name.replace(/^@types\/(?:(.+)__)?/, (_all, scope?: string) => (scope ? `@${scope}/` : ''));
  const own = fs.realpathSync(join(holder, 'node_modules', name)).replaceAll('\\', '/');
  const main = resolve(name);
  const roots = [...new Set([own, main && !main.startsWith(`${own}/`) ? rootOf(main) : ''])].filter(Boolean);
  const subpaths = [...new Set(['.', ...roots.flatMap(subpathsIn)])].sort(plainestFirst);
  const files = subpaths.flatMap((subpath) => {
    const file = resolve(name + subpath.slice(1));
    return file ? [[importedAs + subpath.slice(1), file] as const] : [];
  });
  const types = roots[1] ? packageIn(roots[1]) : {};
  const typesFrom =
    types.name?.startsWith('@types/') && types.version ? { name: types.name, version: types.version } : undefined;
  return { files: new Map(files), roots, typesFrom };
}
