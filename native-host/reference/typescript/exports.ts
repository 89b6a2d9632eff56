// Finds what a package's modules export. Each symbol is found once, with every module that has it.
import ts from 'typescript';
import { getOrCreate } from '../../../src/engine/base/maps.ts';
import { commentOn } from './declarations.ts';
import type { DocComment } from './doc-comment.ts';

export interface Export {
  /** With the namespaces that hold it, as in `iso.date`. */
  name: string;
  symbol: ts.Symbol;
  modules: string[];
  /** How the first module gives it, or the namespace that holds it. */
  form: 'named' | 'default' | 'global';
  /** The comment on the statement that exports it, which overrules the declaration's. */
  comment?: DocComment;
  /** For a namespace, the names of what it holds that is exported by itself too. */
  holds: string[];
}

export const GLOBALS = 'globals';

export const targetOf = (symbol: ts.Symbol, checker: ts.TypeChecker): ts.Symbol =>
  checker.getMergedSymbol(symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);

function commentOnExport(symbol: ts.Symbol | undefined, checker: ts.TypeChecker): DocComment | undefined {
  const seen = new Set<ts.Symbol>();
  for (
    ;
    symbol && symbol.flags & ts.SymbolFlags.Alias && !seen.has(symbol);
    symbol = checker.getImmediateAliasedSymbol(symbol)
  ) {
    seen.add(symbol);
    const comment = symbol.declarations?.filter((node) => !ts.isImportSpecifier(node)).map(commentOn)[0];
    if (comment && (comment.doc || comment.deprecated !== undefined)) return comment;
  }
  return undefined;
}

const identifierFor = (module: string): string =>
  module.replace(/.*[/:]|\.[cm]?js$/g, '').replace(/\W+(\w?)/g, (_all, letter: string) => letter.toUpperCase());

/** A default export is called what its declaration is, unless a tool made that name up. */
function nameOfDefault(symbol: ts.Symbol, module: string): string {
  const [node] = symbol.declarations ?? [];
  const declared = node && ts.getNameOfDeclaration(node);
  const name = declared && ts.isIdentifier(declared) ? declared.text.replace(/\$\d+$/, '') : '';
  return /^(|\w|_?default|_exports)$/.test(name) ? identifierFor(module) : name;
}

const namespaceExports = (symbol: ts.Symbol, checker: ts.TypeChecker): ts.Symbol[] =>
  symbol.flags & ts.SymbolFlags.Module
    ? checker
        .getExportsOfModule(symbol)
        .filter(({ flags }) => !(flags & (ts.SymbolFlags.ClassMember | ts.SymbolFlags.EnumMember)))
    : [];

/** `modules` has the plainest name first, which becomes the home of what several export. */
export function exportsOf(modules: Map<string, ts.Symbol>, globals: ts.Symbol[], checker: ts.TypeChecker): Export[] {
  const bySymbol = new Map<ts.Symbol, Map<string, Export>>();
  const found: Export[] = [];

  function add(name: string, exported: ts.Symbol, module: string, form: Export['form']): void {
    const symbol = targetOf(exported, checker);
    if (!symbol.declarations?.length) return;
    const comment = commentOnExport(exported, checker);
    const names = getOrCreate(bySymbol, symbol, () => new Map());
    const key = `${name} ${comment?.deprecated !== undefined}`;
    const entry = getOrCreate(
      names,
      key,
      () => found[found.push({ name, symbol, modules: [], form, comment, holds: [] }) - 1]!,
    );
    if (!entry.modules.includes(module)) entry.modules.push(module);
  }

  const wholes = new Set<ts.Symbol>();
  for (const [module, symbol] of modules) {
    const assigned = symbol.exports?.get(ts.InternalSymbolName.ExportEquals);
    const whole = assigned && targetOf(assigned, checker);
    const exported = namespaceExports(symbol, checker);
    for (const one of exported) if (one.name !== 'default') add(one.name, one, module, 'named');
    const main =
      exported.find(({ name }) => name === 'default') ??
      (whole && whole.flags & ~ts.SymbolFlags.Module & ~ts.SymbolFlags.Transient ? assigned : undefined);
    if (main) add(nameOfDefault(targetOf(main, checker), module), main, module, 'default');
    if (whole) wholes.add(whole);
  }
  for (const symbol of globals) add(symbol.name, symbol, GLOBALS, 'global');

  // The list grows while it is read, so a namespace inside a namespace is opened too.
  for (const namespace of found) {
    if (wholes.has(namespace.symbol)) continue;
    for (const inner of namespaceExports(namespace.symbol, checker)) {
      const known = [...(bySymbol.get(targetOf(inner, checker))?.values() ?? [])];
      if (known.length) namespace.holds.push(inner.name);
      else
        for (const module of namespace.modules) add(`${namespace.name}.${inner.name}`, inner, module, namespace.form);
    }
  }
  return found;
}
