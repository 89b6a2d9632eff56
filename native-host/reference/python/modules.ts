// Follows names through the modules of one environment, as `import` would, without running any.
import fs from 'node:fs';
import { join } from 'node:path';
import { toText } from '../../../src/engine/base/bytes.ts';
import { getOrCreate } from '../../../src/engine/base/maps.ts';
import { type Definition, parsePython, type PythonFile } from './syntax.ts';

interface Module extends PythonFile {
  name: string;
  isPackage: boolean;
  isStub: boolean;
}

export interface Found {
  definition: Definition;
  /** The module that defines it. */
  module: string;
}

const topOf = (module: string): string => module.split('.')[0]!;

export class Modules {
  private readonly parsed = new Map<string, Module | undefined>();

  /** With `takesStubs`, a module's stub stands in for its source. */
  constructor(
    private readonly sitePackages: string,
    private readonly takesStubs: boolean,
  ) {}

  get(name: string): Module | undefined {
    return getOrCreate(this.parsed, name, () => {
      const path = name.replaceAll('.', '/');
      const stems = (folder: string) => [`${folder}/__init__`, folder];
      const stubs = [...stems(path.replace(/^[^/]+/, '$&-stubs')), ...stems(path)].map((stem) => `${stem}.pyi`);
      const file = [...(this.takesStubs ? stubs : []), ...stems(path).map((stem) => `${stem}.py`)].find((one) =>
        fs.existsSync(join(this.sitePackages, one)),
      );
      if (!file) return undefined;
      const parsed = parsePython(toText(fs.readFileSync(join(this.sitePackages, file))));
      return { ...parsed, name, isPackage: file.includes('/__init__.'), isStub: file.endsWith('.pyi') };
    });
  }

  /** The names that `from module import *` would give, or that the module offers where it has no `__all__`. */
  publicNames(name: string, seen = new Set<string>()): string[] {
    const module = this.get(name);
    if (!module || seen.has(name)) return [];
    seen.add(name);
    const listed = [
      ...(module.all?.names ?? []),
      ...(module.all?.ofModules ?? []).flatMap((one) => this.publicNames(this.moduleCalled(one, module), seen)),
    ];
    if (module.all && !module.all.isPartial) return listed;
    // A package's first file gathers its API from its other files. Any other file imports for its own use.
    const imported = [...module.imports].filter(
      ([, { module: from, isReexport }]) =>
        isReexport || (module.isPackage && !module.isStub && topOf(absolute(from, module)) === topOf(name)),
    );
    const starred = module.starred.flatMap((from) => this.publicNames(absolute(from, module), seen));
    const offered = [...module.definitions.keys(), ...imported.map(([local]) => local), ...starred];
    return [...listed, ...offered.filter((one) => !one.startsWith('_'))];
  }

  /** What `name`, which may have dots, stands for in a module. */
  find(moduleName: string, name: string, seen = new Set<string>()): Found | undefined {
    const module = this.get(moduleName);
    if (!module || seen.has(`${moduleName} ${name}`)) return undefined;
    seen.add(`${moduleName} ${name}`);
    const [, owner, last] = /^(.+)\.(\w+)$/.exec(name) ?? [];
    if (owner) return this.find(this.moduleCalled(owner, module), last!, seen);
    const [definition, imported] = [module.definitions.get(name), module.imports.get(name)];
    const own = definition && { definition, module: moduleName };
    if (own && definition.kind !== 'variable') return own;
    // A variable beside an import of the same name is its stand-in for when the import fails.
    const [from, as] = imported?.name
      ? [absolute(imported.module, module), imported.name]
      : [moduleName, definition?.sameAs];
    const origin = as ? this.find(from, as, seen) : undefined;
    if (origin && (imported || origin.definition.kind !== 'variable')) return origin;
    return own ?? module.starred.map((one) => this.find(absolute(one, module), name, seen)).find(Boolean);
  }

  private moduleCalled(written: string, module: Module): string {
    const [first, ...rest] = written.split('.');
    const imported = module.imports.get(first!);
    return [imported ? absolute(imported.module, module) : module.name, imported ? imported.name : first, ...rest]
      .filter(Boolean)
      .join('.');
  }
}

function absolute(written: string, { name, isPackage }: Module): string {
  const dots = /^\.*/.exec(written)![0].length;
  const above = name.split('.');
  return dots
    ? [...above.slice(0, above.length - dots + +isPackage), written.slice(dots)].filter(Boolean).join('.')
    : written;
}
