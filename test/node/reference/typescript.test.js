import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findHeadings } from '../../../src/engine/markdown/scan/headings.ts';
import { apiChanges } from '../../../native-host/reference/changes.ts';
import { referencePages } from '../../../native-host/reference/pages.ts';
import { typescriptApi } from '../../../native-host/reference/typescript/index.ts';
import { below, declaring, npmPackage, project } from '../../support/package-project.js';

function pagesOf(files, name = 'kiln') {
  const pages = referencePages(typescriptApi(name, project(files).cwd));
  return Object.fromEntries(pages.map(({ path, markdown }) => [path.join('/'), markdown]));
}
const typed = (declarations) => npmPackage({ version: '1.0.0' }, 'kiln', { 'index.d.ts': declarations });
const namesIn = (page) => findHeadings(page).map(({ text }) => text);

test('an export has its signature, its import, its comment, its members and its mark', () => {
  const { kiln } = pagesOf(
    typed(`
/**
 * Heats the {@link Oven}.
 * @param {number} degrees - How hot.
 * @returns The time taken.
 * @example
 * @Injectable()
 * class Baker {}
 */
export declare function fire(degrees: number, options?: Options): number;
/** @deprecated Use {@link fire}. */
export declare const burn: () => void;
interface Options { slow?: boolean }
declare class Box { /** Shuts it. */ close(): void }
declare class Oven$1 extends Box { private secret; /** @internal */ hidden: 1; readonly size: number }
export { Oven$1 as Oven };
`),
  );
  expect(kiln).toMatchInlineSnapshot(`
    "# \`kiln\`: API

    ## \`burn\`

    \`\`\`ts
    const burn: () => void
    \`\`\`

    **Deprecated.** Use \`fire\`.

    Import: \`import { burn } from 'kiln'\`

    ## \`fire\`

    \`\`\`ts
    function fire(degrees: number, options?: Options): number
    \`\`\`

    Import: \`import { fire } from 'kiln'\`

    Heats the \`Oven\`.

    - \`degrees\`: How hot.

    Returns: The time taken.

    Example:

    \`\`\`ts
    @Injectable()
    class Baker {}
    \`\`\`

    ## \`Options\`

    \`\`\`ts
    interface Options
    \`\`\`

    Not exported, but named by the signatures in \`kiln\`.

    Members with no description:

    - \`slow?: boolean\`

    ## \`Oven\`

    \`\`\`ts
    class Oven extends Box
    \`\`\`

    Import: \`import { Oven } from 'kiln'\`

    Members with no description:

    - \`readonly size: number\`

    ### \`Oven.close\`

    \`\`\`ts
    close(): void
    \`\`\`

    Shuts it.
    "
  `);
});

test('every entry of exports is read, through patterns and other packages, and nothing runs', () => {
  const exports = {
    '.': { require: './main.cjs', import: { types: './main.d.mts', default: './main.mjs' } },
    './glazes/*': './dist/glazes/*.js',
    './closed': null,
    './package.json': './package.json',
  };
  const pages = pagesOf({
    ...npmPackage({ version: '1.0.0', exports }, 'kiln', {
      'main.d.mts':
        "export * from 'clay'; export * as glaze from './dist/glazes/ash.js'; export { mix } from './dist/glazes/salt.js'",
      'main.mjs': 'throw new Error("It ran")',
      'dist/glazes/ash.js': '',
      'dist/glazes/ash.d.ts': 'export default function sift(): void',
      'dist/glazes/salt.js': '',
      'dist/glazes/salt.d.ts': 'export declare function mix(): void',
      'closed.d.ts': 'export declare const closed: 1',
    }),
    ...npmPackage({ version: '2.0.0' }, 'clay', declaring(['knead'])),
  });
  expect(Object.keys(pages)).toEqual(['kiln', 'kiln/glazes/ash']);
  expect(namesIn(pages.kiln)).toEqual(['kiln: API', 'glaze', 'knead', 'mix']);
  expect(pages.kiln).toContain("`import { mix } from 'kiln'`. Also in `kiln/glazes/salt`.");
  expect(pages['kiln/glazes/ash']).toContain("`import sift from 'kiln/glazes/ash'`");
});

test("an untyped package takes its @types package's, and a package of types has its modules and globals", () => {
  const files = {
    ...npmPackage({ version: '1.0.0' }, '@acme/kiln'),
    ...npmPackage({ version: '1.0.0' }, '@types/acme__kiln', {
      'index.d.ts': 'declare function kiln(): void; declare namespace kiln { function cool(): void } export = kiln;',
    }),
    ...npmPackage({ version: '1.0.0' }, '@types/shed', {
      'index.d.ts': "declare module 'shed:tools' { function dig(): void } declare var weather: string;",
    }),
    ...npmPackage({ version: '1.0.0' }, 'plain'),
  };
  expect(namesIn(pagesOf(files, '@acme/kiln').kiln)).toEqual(['@acme/kiln: API', 'cool', 'kiln']);
  expect(pagesOf(files, '@types/shed')).toEqual({
    'shed/tools': expect.stringContaining("import { dig } from 'shed:tools'"),
    globals: expect.stringMatching(/var weather: string\n```\n\nGlobal/),
  });
  expect(typescriptApi('plain', project(files).cwd)).toBeUndefined();
});

test("a package is read alike from pnpm's store", () => {
  const files = { 'package.json': '{ "version": "1.0.0" }', 'index.d.ts': "export * from 'clay'" };
  const clay = npmPackage({ version: '1.0.0' }, 'clay', declaring(['knead']));
  const store = 'node_modules/.pnpm/kiln@1.0.0';
  const { cwd } = project({ ...below(`${store}/node_modules/kiln`, files), ...below(store, clay) });
  fs.symlinkSync(join(cwd, store, 'node_modules/kiln'), join(cwd, 'node_modules/kiln'), 'junction');
  const [linked] = referencePages(typescriptApi('kiln', cwd));
  expect(linked.markdown).toBe(pagesOf({ ...below('node_modules/kiln', files), ...clay }).kiln);
  expect(linked.markdown).toContain('knead');
});

test.each(['# Title\n * ## `fake`', 'Title\n * =====', '```js\n * open(', '<!-- open', '<script>', '~~~'])(
  'the comment %j neither adds a section nor hides the next',
  (comment) => {
    const { kiln } = pagesOf(typed(`/**\n * ${comment}\n */\nexport const a: 1;\nexport const b: 2;`));
    expect(namesIn(kiln)).toEqual(['kiln: API', 'a', 'b']);
  },
);

test('a large module is cut into pages of which a new export changes one', () => {
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  const names = letters.flatMap((first) => letters.map((second) => `${first}${second}Heat`));
  const members = names.map((name) => `/** Sets it. */ ${name}(): void`).join('\n');
  const pagesWith = (more) =>
    pagesOf(typed(`${declaring([...names, ...more])['index.d.ts']}\nexport interface Oven {\n${members} }`));
  const [before, after] = [pagesWith([]), pagesWith(['cool'])];
  expect(Math.max(...Object.values(before).map(({ length }) => length))).toBeLessThan(32_000);
  expect(Object.values(before).flatMap(namesIn)).toEqual(expect.arrayContaining([...names, 'Oven.zzHeat']));
  expect(Object.keys(after).filter((path) => after[path] !== before[path])).toHaveLength(1);
});

test('the changes between two releases name what was added, removed, deprecated and changed, and nothing else', () => {
  const [older, newer] = [
    `export function fire(heat: number): void; export function gone(): void; export function old(): void;
     export function restyled(a: { b: "c"; }): void; export function twice(a: 1): void; export function twice(): void;
     export interface Oven { door: 1; size: 2; lamp: 3; info(): void }
     export class Lost { a: 1 }`,
    `export function fire(heat: string): void; export function fresh(): void;
     /** @deprecated */ export function old(): void;
     /** Now described. */ export function restyled(a: {\n /** Its b. */\n b: 'c' }): void;
     /** @deprecated */ export function twice(a: 1): void;\n export function twice(): void;
     interface Log { info(): void; other: 1 }
     export interface Base { lamp: 3 }
     export interface Oven extends Base, Pick<Log, 'info'> {\n /** Described. */ size: 2 }`,
  ].map((declarations) => Object.values(pagesOf(typed(`${declarations}\nexport {}`))));
  expect(apiChanges(older, newer)).toEqual({
    added: ['Base (kiln)', 'fresh (kiln)'],
    removed: ['gone (kiln)', 'Lost (kiln)', 'Oven.door (kiln)'],
    deprecated: ['old (kiln)', 'twice (kiln)'],
    changed: ['fire (kiln)', 'Oven (kiln)'],
  });
});

test('a reserved word, a further name, a plugin and a generated list are each written so that they can be used', () => {
  const icons = Array.from({ length: 2000 }, (_, at) => `  | 'icon-${at}'`).join('\n');
  const pages = pagesOf(
    npmPackage({ version: '1.0.0' }, 'kiln', {
      'index.d.ts': `/** Long. ![a](data:image/png;base64,AAAA) */ declare function choice(): void;
        export { choice as enum, choice }; export interface Oven { a: 1 }; export type Icon =\n${icons}`,
      'plugin/slow.d.ts': "export {}; declare module '../index' { interface Oven { cool(): void } }",
      'dist/inner.d.ts': 'export const inner: 1',
    }),
  );
  const all = Object.values(pages).join('\n');
  expect(all).toContain("`import { enum as enum_ } from 'kiln'`\n\nAnother name for `choice`.");
  expect(all).toContain('cool(): void\n```\n\nOnly with `kiln/plugin/slow`.');
  expect(all).not.toMatch(/base64|inner|icon-1999/);
});

test('a default export that is only renamed is not removed', () => {
  const pagesFor = (name) => Object.values(pagesOf(typed(`export default class ${name} { fire(): void }`)));
  expect(apiChanges(pagesFor('Oven'), pagesFor('Furnace'))).toMatchObject({ added: [], removed: [] });
});
