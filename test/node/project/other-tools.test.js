// What `init` does about formatters, linters and other agents.
import { join } from 'node:path';
import { check, getFileInfo } from 'prettier';
import { expect, test } from 'vitest';
import { crawl, init, remove } from '../../../dist/index.js';
import { teamProject } from '../../support/team-project.js';

const MANUAL = { 'manual/index.md': '# Glaze' };
const mirrorInto = (dir, folder) => crawl({ url: join(dir, 'manual'), source: 'folder', output: join(dir, folder) });

test("Prettier passes over each corpus, also a later one and a member's, and accepts the files of init", async () => {
  const { dir, read } = await teamProject(['kiln'], {
    ...MANUAL,
    '.prettierignore': 'dist',
    'web/package.json': '{"scripts":{"format":"prettier --write ."}}',
  });
  const isIgnored = async (path, home = '') =>
    (await getFileInfo(join(dir, path), { ignorePath: join(dir, home, '.prettierignore') })).ignored;
  expect((await init({ dir })).tools).toEqual([{ tool: 'Prettier', written: ['.prettierignore'] }]);
  await mirrorInto(dir, 'web/[docs]');
  expect([
    await isIgnored('docs/vendor/kiln/firing.md'),
    await isIgnored('web/[docs]/index.md'),
    await isIgnored('web/[docs]/index.md', 'web'),
    await isIgnored('docs/mine.md'),
  ]).toEqual([true, true, true, false]);
  for (const name of ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'])
    expect(await check(read(name), { parser: 'markdown' })).toBe(true);
  await remove({ name: 'web/[docs]', dir });
  expect(read('.prettierignore')).toBe('dist\n\n# BEGIN:offprint\n/docs/vendor/\n# END:offprint\n');
});

const WITH_MARKDOWN = "import markdown from '@eslint/markdown';\n";

test.each(
  [
    ['biome.json', '{\n\t"root": true\n}\n', '{\n\t"root": true,\n\t"files": { "includes": ["**", "!glaze"] }\n}\n'],
    [
      'biome.jsonc',
      '{"$schema":"schemas/1.9.4/", "files":{"ignore":["a"]}}',
      '{"$schema":"schemas/1.9.4/", "files":{"ignore":["a", "glaze"]}}',
    ],
    [
      'dprint.json',
      '\ufeff{\r\n  // Mine\r\n  "excludes": [\r\n    "a",\r\n  ]\r\n}',
      '\ufeff{\r\n  // Mine\r\n  "excludes": [\r\n    "a",\r\n    "glaze",\r\n  ]\r\n}',
    ],
    ['.markdownlint-cli2.jsonc', '{ "ignores": [] }', '{ "ignores": ["glaze"] }'],
    [
      'eslint.config.js',
      `${WITH_MARKDOWN}export default [\n  a,\n];`,
      `${WITH_MARKDOWN}export default [\n  { ignores: ['glaze/**'] /* offprint */ },\n  a,\n];`,
    ],
    [
      'eslint.config.ts',
      `${WITH_MARKDOWN}const all: Config[] = defineConfig(a);\nexport default all;`,
      `${WITH_MARKDOWN}const all: Config[] = defineConfig({ ignores: ['glaze/**'] /* offprint */ }, a);\nexport default all;`,
    ],
    [
      'package.json',
      '{"markdownlint-cli2": {"config": {"MD013": false}}}',
      '{"markdownlint-cli2": {"config": {"MD013": false}, "ignores": ["glaze"]}}',
    ],
    [
      'src/app.css',
      "@import 'tailwindcss';\n",
      "@import 'tailwindcss';\n\n/* BEGIN:offprint */\n@source not '../glaze';\n/* END:offprint */\n",
      false,
    ],
  ].map(([file, before, after, isRestored = true]) => ({ file, before, after, isRestored })),
)(
  '$file gains the corpus once, and loses it with remove where it is marked',
  async ({ file, before, after, isRestored }) => {
    const { dir, read } = await teamProject([], { ...MANUAL, [file]: before });
    await mirrorInto(dir, 'glaze');
    await init({ dir });
    expect([read(file), (await init({ dir })).tools]).toEqual([after, []]);
    await remove({ name: 'glaze', dir });
    const unlisted = isRestored ? before : expect.not.stringContaining('glaze');
    expect(read(file)).toEqual(file.includes('.json') ? after : unlisted);
  },
);

test.each([
  ['cspell.json', '{"ignorePaths":["docs/vendor"]}'],
  ['eslint.config.js', `${WITH_MARKDOWN}export default [{ ignores: ['docs/vendor/**'] }, a];`],
])('an entry that the user wrote in %s stays when the last corpus goes', async (file, text) => {
  const { dir, read } = await teamProject(['kiln'], { [file]: text, '.prettierignore': '' });
  await init({ dir });
  const { notices } = await remove({ name: 'kiln', dir });
  expect([read(file), notices.slice(1)]).toEqual([text, ['Updated what Prettier leaves alone, in .prettierignore.']]);
});

test("ESLint's list in package.json is added to, and not overridden by a new file", async () => {
  const { dir, read, has } = await teamProject(['kiln'], {
    'package.json': '{"dependencies":{"kiln":"*"},"eslintIgnore":["dist"]}',
    '.eslintrc.json': '{"plugins":["eslint-plugin-markdown"]}',
  });
  await init({ dir });
  expect([JSON.parse(read('package.json')).eslintIgnore, has('.eslintignore')]).toEqual([
    ['dist', '/docs/vendor/'],
    false,
  ]);
});

const USES_BIOME = '{"devDependencies":{"@biomejs/biome":"2.3.0"}}';

test.each([
  ['web/.remarkignore', '.', { '.remarkignore': 'drafts\n', 'web/.remarkrc': '{}' }, /^$/],
  ['web/.remarkignore', 'web', { '.remarkignore': 'drafts\n', 'web/.remarkrc': '{}' }, /would be hidden/],
  ['web/biome.json', 'web', { 'biome.json': '{}', 'web/package.json': USES_BIOME }, /would be hidden/],
  ['biome.json', '.', { 'package.json': USES_BIOME, 'app/biome.json': '{}' }, /would clash/],
])('%s is not made by init in %s, where another file has the settings', async (file, folder, files, advice) => {
  const { dir, has } = await teamProject([], { ...MANUAL, ...files });
  await mirrorInto(dir, 'web/glaze');
  const { tools } = await init({ dir: join(dir, folder) });
  expect([has(file), tools.map((tool) => tool.advice)]).toEqual([
    false,
    [advice.test('') ? undefined : expect.stringMatching(advice)],
  ]);
});

test.each([
  ['biome.json', '{"files":', /not valid JSON/],
  ['biome.json', '{"extends":["shared"]}', /extends another/],
  ['dprint.json', '{"excludes":"a"}', /has no list/],
  ['.markdownlint-cli2.yaml', 'fix: true\n', /is not JSON/],
  ['eslint.config.js', `${WITH_MARKDOWN}export default makeConfig();`, /plain list/],
  ['eslint.config.js', 'export default [];', /^$/],
  ['app.css', '@import "tailwindcss" source(none);', /^$/],
])('%s with %j is left as it is', async (file, text, advice) => {
  const { dir, read } = await teamProject(['kiln'], { [file]: text });
  const { tools } = await init({ dir });
  expect([read(file), tools.map((tool) => tool.advice ?? 'written').join()]).toEqual([
    text,
    expect.stringMatching(advice),
  ]);
});

test("markdownlint's rules are switched off around the block, once", async () => {
  const { dir, read } = await teamProject(['kiln'], { '.markdownlint.json': '{}', 'AGENTS.md': '# Mine\n' });
  for (let run = 0; run < 2; run++) await init({ dir });
  expect(read('AGENTS.md').match(/(?<=<!-- )\S+/g)).toEqual([
    'markdownlint-disable',
    'BEGIN:offprint',
    'END:offprint',
    'markdownlint-restore',
  ]);
  expect(read('.markdownlintignore')).toContain('\n/docs/vendor/\n');
});

test.each([
  ['^4.1.0', { parser: { tailwindDirectives: true } }, /^$/],
  ['4.0.9', undefined, /came with Tailwind 4\.1/],
])('with Tailwind %s, Biome can still read the style sheet', async (tailwindcss, css, advice) => {
  const { dir, read } = await teamProject(['kiln'], {
    'package.json': JSON.stringify({ devDependencies: { kiln: '*', tailwindcss, '@biomejs/biome': '^2.3.0' } }),
    'app.css': '@import "tailwindcss";',
  });
  expect((await init({ dir })).tools.at(-1).advice ?? '').toMatch(advice);
  expect(JSON.parse(read('biome.json'))).toEqual({ files: { includes: ['**', '!docs/vendor'] }, css });
});

test('a block that a formatter has laid out anew is not written again', async () => {
  const { dir, read, write } = await teamProject(['kiln']);
  await init({ dir });
  write({ 'AGENTS.md': read('AGENTS.md').replace('\n- ', '\n* ').replace('stored here', 'stored\nhere') });
  expect((await init({ dir })).written).toEqual([]);
});

test.each([
  ['no settings', undefined, 'GEMINI.md'],
  ['a file of its own', '// Mine\n{"context":{"fileName":"CONTEXT.md"}}', 'CONTEXT.md'],
  ['AGENTS.md', '{"context":{"fileName":["GEMINI.md","AGENTS.md"]}}'],
  ['CLAUDE.md', '{"contextFileName":"CLAUDE.md"}'],
])('Gemini CLI with %s gets to see the block', async (_name, settings, file) => {
  const { dir, read } = await teamProject([], settings && { '.gemini/settings.json': settings });
  const written = (await init({ dir })).written.slice(2);
  expect(written.map((name) => [name, read(name).includes('\n@./AGENTS.md\n')])).toEqual(file ? [[file, true]] : []);
});
