// The API of a Python package: signatures from its stubs where it has any, and docstrings from its source.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { toText } from '../../../src/engine/base/bytes.ts';
import { getOrCreate } from '../../../src/engine/base/maps.ts';
import { compareText } from '../../../src/engine/base/order.ts';
import { tryOr } from '../../../src/engine/base/try-or.ts';
import { type Api, type ApiEntry, asOtherName, type Described } from '../api.ts';
import { docstringAsMarkdown } from './docstring.ts';
import { type Found, Modules } from './modules.ts';
import type { Definition } from './syntax.ts';

const NO_API = /^(_.*|tests?|conftest|setup|examples?|docs?|vendor(ed)?|extern)$/;
const CALLED_BY_USERS = /^__(init|new|call|a?enter|a?iter|getitem)__$/;

/** By the installer's list of the package's files. */
function publicModules(distInfo: string): string[] {
  const record = tryOr(() => toText(fs.readFileSync(join(distInfo, 'RECORD'))), '');
  const names = [...record.matchAll(/^(\w+(?:-stubs)?(?:\/\w+)*)\.pyi?,/gm)].map(([, path]) =>
    path!.replace(/-stubs|\/__init__$/g, '').split('/'),
  );
  const sorted = names
    .filter((parts) => !parts.some((part) => NO_API.test(part)))
    .sort((a, b) => a.length - b.length || compareText(a.join('.'), b.join('.')));
  return [...new Set(sorted.map((parts) => parts.join('.')))];
}

function described(name: string, typed: Definition, source: Definition | undefined): Described {
  return {
    name,
    signatures: typed.signatures,
    doc: docstringAsMarkdown(typed.docstring || (source?.docstring ?? '')),
    deprecated: typed.deprecated ?? source?.deprecated,
  };
}

/** A variable with neither a type, a description nor a constant's name is the module's own business, as its logger is. */
const isOffered = (name: string, { kind, docstring, signatures: [signature = ''] }: Definition): boolean =>
  !/^\w+ = [\w.]*(TypeVar|ParamSpec)\(/.test(signature) &&
  (kind !== 'variable' || !!docstring || /^[A-Z]/.test(name) || /^\w+\s*:/.test(signature));

/** Undefined where it has no public module in Python. `distInfo` is the folder that the installer made for it. */
export function pythonApi(distInfo: string): Api | undefined {
  const [stubs, sources] = [new Modules(dirname(distInfo), true), new Modules(dirname(distInfo), false)];
  const names = publicModules(distInfo);
  const exported = new Map<Definition, Map<string, { found: Found; modules: string[] }>>();
  for (const module of names) {
    for (const name of new Set(stubs.publicNames(module))) {
      const found = stubs.find(module, name);
      const isChosen = found && (found.module !== module || stubs.get(module)!.all?.names.includes(name));
      if (!found || !(isChosen || isOffered(name, found.definition))) continue;
      getOrCreate(
        getOrCreate(exported, found.definition, () => new Map()),
        name,
        () => ({ found, modules: [] }),
      ).modules.push(module);
    }
  }

  /** With those of each base that has no entry of its own. */
  function membersOf(
    { definition, module }: Found,
    within: Modules,
    seen = new Set<Definition>(),
  ): [string, Definition][] {
    seen.add(definition);
    const bases = definition.bases.flatMap((base) => within.find(module, base) ?? []);
    const inlined = bases.filter((base) => !seen.has(base.definition) && !exported.has(base.definition));
    const all = [...definition.members, ...inlined.flatMap((base) => membersOf(base, within, seen))];
    return all.filter(([name], at) => all.findIndex(([other]) => other === name) === at);
  }

  const entries = [...exported.values()].flatMap((byName) =>
    [...byName].map(([name, { found, modules }], at): ApiEntry => {
      const source = stubs.get(found.module)!.isStub ? sources.find(modules[0]!, name) : undefined;
      const sourceMembers = new Map(source && membersOf(source, sources));
      const entry: ApiEntry = {
        ...described(name, found.definition, source?.definition),
        modules,
        access: { statement: `from ${modules[0]} import ${name}` },
        isValue: true,
        members: membersOf(found, stubs)
          .filter(([member]) => !member.startsWith('_') || CALLED_BY_USERS.test(member))
          .map(([member, definition]) => described(member, definition, sourceMembers.get(member))),
      };
      return at ? asOtherName(entry, [...byName.keys()][0]!) : entry;
    }),
  );
  const homes = new Set(entries.map(({ modules }) => modules[0]!));
  const moduleDocs = new Map(
    [...homes].map((name) => [
      name,
      docstringAsMarkdown(stubs.get(name)!.docstring || (sources.get(name)?.docstring ?? '')),
    ]),
  );
  return entries.length ? { language: 'python', entries, moduleDocs } : undefined;
}
