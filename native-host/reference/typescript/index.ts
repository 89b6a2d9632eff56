// The API of an npm package, from its declarations. They are parsed, and nothing of the package runs.
import ts from 'typescript';
import { groupBy } from '../../../src/engine/base/maps.ts';
import { type Api, type ApiEntry, asOtherName } from '../api.ts';
import { codeSpan } from '../doc-text.ts';
import { paragraphs } from '../../../src/engine/markdown/text-layout.ts';
import { bodyOf, describe } from './declarations.ts';
import { COMPILER_OPTIONS, entryPointsOf, plainestFirst } from './entry-points.ts';
import { type Export, exportsOf, targetOf } from './exports.ts';
import { basesOf, type Inherited, membersOf } from './members.ts';
import { accessTo, docOfModule, globalsIn, noteOnAddition } from './modules.ts';

/** A type that an export names, such as its options, and the types that this one names. Further ones are internals. */
const UNEXPORTED_DEPTH = 2;
/** An unexported type that names more is a generated table, as of a protocol's 800 messages. */
const MOST_NAMED = 40;
const { Class, Interface, TypeAlias, Enum, Function, BlockScopedVariable } = ts.SymbolFlags;
const STANDS_ALONE = Class | Interface | TypeAlias | Enum | Function | BlockScopedVariable;
/** The language's and the runtime's types, and React's hundreds of attributes, have references of their own. */
const PLATFORM = /\/node_modules\/(typescript\/lib\/lib\.|@types\/(node|react)\/|undici-types\/|csstype\/)/;

/** The names of the types that a declaration refers to, apart from its bases and its members. */
function typeNamesIn(node: ts.Node): ts.Node[] {
  const names: ts.Node[] = [];
  const members = new Set<ts.Node>(bodyOf(node));
  function visit(child: ts.Node): void {
    if (members.has(child) || ts.isBlock(child) || ts.isModuleBlock(child)) return;
    if (ts.isTypeReferenceNode(child)) names.push(child.typeName);
    if (ts.isTypeQueryNode(child)) names.push(child.exprName);
    if (ts.isImportTypeNode(child) && child.qualifier) names.push(child.qualifier);
    child.forEachChild(visit);
  }
  if (!ts.isSourceFile(node)) node.forEachChild(visit);
  return names;
}

/** Undefined where the package has no declarations. `holder` is the folder whose `node_modules` has it. */
export function typescriptApi(name: string, holder: string): Api | undefined {
  const { files, roots, typesFrom } = entryPointsOf(name, holder);
  if (!files.size) return undefined;
  const host = ts.createCompilerHost(COMPILER_OPTIONS);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  host.getCurrentDirectory = () => holder;
  const program = ts.createProgram([...new Set(files.values())], COMPILER_OPTIONS, host);
  const checker = program.getTypeChecker();
  const isOwn = ({ fileName }: ts.SourceFile) =>
    roots.some((root) => fileName.startsWith(`${root}/`) && !fileName.includes('/node_modules/', root.length));
  const isPlatform = (file: ts.SourceFile) =>
    program.isSourceFileDefaultLibrary(file) || (PLATFORM.test(file.fileName) && !isOwn(file));

  const named = [...files].flatMap(([path, file]) => {
    const symbol = checker.getSymbolAtLocation(program.getSourceFile(file)!);
    return symbol ? [[path, symbol] as const] : [];
  });
  const ambient = checker
    .getAmbientModules()
    .filter(
      ({ name, declarations }) => !name.includes('*') && declarations?.some((node) => isOwn(node.getSourceFile())),
    )
    .map((symbol) => [symbol.name.slice(1, -1), symbol] as const)
    .sort(([a], [b]) => plainestFirst(a.replace(/^node:/, ''), b.replace(/^node:/, '')) || b.length - a.length);
  const modules = new Map([...named, ...ambient]);
  const globals = program
    .getSourceFiles()
    .filter(isOwn)
    .flatMap((file) => globalsIn(file, checker));
  const exported = exportsOf(modules, globals, checker);
  const known = new Set(exported.map(({ symbol }) => symbol));

  const symbolAt = (node: ts.Node) => {
    const symbol = checker.getSymbolAtLocation(node);
    return symbol && targetOf(symbol, checker);
  };
  const declarationsOf = ({ declarations = [] }: ts.Symbol) =>
    declarations.filter((node) => !isPlatform(node.getSourceFile()));
  const isExported = new Set(known);
  function inheritedFrom(base: ts.ExpressionWithTypeArguments): Inherited {
    const symbol = symbolAt(base.expression);
    if (!symbol || isExported.has(symbol)) return {};
    if (symbol.flags & (Class | Interface)) return { bases: declarationsOf(symbol) };
    const members = checker.getPropertiesOfType(checker.getTypeAtLocation(base)).flatMap(declarationsOf);
    const hasEntry = ({ parent }: ts.Declaration) => {
      const name = ts.getNameOfDeclaration(parent as ts.Declaration);
      return !!name && isExported.has(symbolAt(name)!);
    };
    return {
      members: members.filter((member) => (ts.isTypeElement(member) || ts.isClassElement(member)) && !hasEntry(member)),
    };
  }

  type Pending = Pick<ApiEntry, 'name' | 'modules' | 'access'> &
    Pick<Export, 'symbol'> &
    Partial<Export> & { depth: number };
  const pending: Pending[] = exported.map((one) => ({ ...one, access: accessTo(one), depth: 0 }));
  // The name that a thing is declared by comes before its others.
  const namesOf = groupBy(exported, ({ symbol }) => symbol);
  const firstNames = new Map(
    [...namesOf].map(([symbol, all]) => [symbol, (all.find(({ name }) => name === symbol.name) ?? all[0]!).name]),
  );
  const entries: ApiEntry[] = [];
  for (const { name, symbol, modules, access, comment, holds = [], depth } of pending) {
    const own = declarationsOf(symbol);
    const nodes = own.length ? own : symbol.declarations!.slice(0, 1);
    const members = membersOf(own, inheritedFrom);
    const described = describe(name, nodes);
    const also =
      holds.length > 0 && `It holds these, which have entries of their own: ${holds.sort().map(codeSpan).join(', ')}.`;
    const entry: ApiEntry = {
      ...described,
      doc: paragraphs(noteOnAddition(own, files), comment?.doc !== described.doc && comment?.doc, described.doc, also),
      deprecated: comment?.deprecated ?? described.deprecated,
      ...{ modules, access, isValue: !!(symbol.flags & ts.SymbolFlags.Value) },
      members: [...members].map(([member, declarations]) => {
        const about = describe(member, declarations, true);
        return { ...about, doc: paragraphs(noteOnAddition(declarations, files), about.doc) };
      }),
    };
    const first = firstNames.get(symbol) ?? name;
    entries.push(first === name || comment ? entry : asOtherName(entry, first));
    const places = new Set(own.map((node) => node.getSourceFile()));
    const naming = depth < UNEXPORTED_DEPTH ? [...own, ...own.flatMap(basesOf), ...[...members.values()].flat()] : [];
    const unknown = new Map(
      naming.flatMap(typeNamesIn).flatMap((typeName) => {
        const type = symbolAt(typeName);
        const isNew = type && type.flags & STANDS_ALONE && !known.has(type);
        const isNear =
          isNew && type.declarations?.some((node) => isOwn(node.getSourceFile()) || places.has(node.getSourceFile()));
        return isNear ? [[type, typeName.getText().replace(/^.*\.|\$\d+$/g, '')] as const] : [];
      }),
    );
    for (const [type, called] of depth && unknown.size > MOST_NAMED ? [] : unknown) {
      known.add(type);
      pending.push({
        name: called,
        symbol: type,
        modules: modules.slice(0, 1),
        access: 'unexported',
        depth: depth + 1,
      });
    }
  }
  const moduleDocs = new Map([...modules].map(([path, symbol]) => [path, docOfModule(symbol)]));
  return entries.length ? { language: 'ts', entries, moduleDocs, typesFrom } : undefined;
}
