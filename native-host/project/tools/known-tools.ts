import { basename, join } from 'node:path';
import { gitLists } from '../../bridge/repository.ts';
import { eslint } from './eslint.ts';
import { checkHidesNone, configAbove, PACKAGE_JSON, packageHas } from './hidden-config.ts';
import { writeIgnoreFile } from './ignore-file.ts';
import { type ListEdit, withListEdited } from './json-list.ts';
import { sparingBlocks } from './markdownlint.ts';
import { tailwind } from './tailwind.ts';
import { BIOME_CONFIG, cannotEdit, editFile, escapeGlob, type Home, nameLike, type Tool, versionOf } from './tool.ts';

/** A tool is in use where the folder has its config, or mentions it. */
const signs = (config: RegExp, mention?: RegExp) => (home: Home) =>
  !!nameLike(home, config) || !!mention?.test(home.mentions);

const withIgnoreFile = (name: string, isUsed: Tool['isUsed'], file: string): Tool => ({
  name,
  isUsed,
  keepAway: (home) => writeIgnoreFile(home, file),
});

/** Where a config lists what to leave out, and what stands before a folder's name there. */
type ListPlace = Pick<ListEdit, 'keys' | 'first'> & { prefix?: string };

interface JsonConfig {
  config: RegExp;
  /** For a tool that runs without a config: how a project mentions it, and the file to make, if that hides no other. */
  made?: { mention: RegExp; fileIn(home: Home): string };
  placeIn(text: string, home: Home, file: string): ListPlace;
}

const withJsonConfig = (name: string, { config, made, placeIn }: JsonConfig): Tool => ({
  name,
  isUsed: signs(config, made?.mention),
  keepAway(home) {
    // A member's new config would hide the project's.
    const file = nameLike(home, config) ?? (home.dir === home.root && made!.fileIn(home));
    if (!file) return [];
    if (!/\.jsonc?$/.test(file)) throw cannotEdit(file, 'is not JSON');
    return editFile(home, file, (text) => {
      const { prefix = '', ...place } = placeIn(text, home, file);
      return withListEdited(text, file, { ...place, add: home.folders.map((one) => prefix + escapeGlob(one)) });
    });
  },
});

/** Biome reads the nearest config alone, and refuses one above a member's that does not expect it. */
function newBiomeConfig(home: Home): string {
  checkHidesNone(home, BIOME_CONFIG);
  const paths = gitLists(home.dir, ['--cached', '--others', '--exclude-standard', '--', '*biome.json*']);
  const other = paths?.find((path) => BIOME_CONFIG.test(basename(path)) && !path.split('/').includes('node_modules'));
  if (other) throw cannotEdit(other, 'would clash with a new biome.json');
  return 'biome.json';
}

const CLI2 = 'markdownlint-cli2';
const REMARK_IGNORE = /^\.remarkignore$/;

/** remark reads the nearest ignore file alone. The project's lists a member's corpora too. */
const remark: Tool = {
  name: 'remark',
  isUsed: signs(/^\.remark(rc|ignore)/, /\bremark-cli\b/),
  keepAway(home) {
    if (!nameLike(home, REMARK_IGNORE)) {
      if (home.dir !== home.root && configAbove(home, REMARK_IGNORE) === join(home.root, '.remarkignore')) return [];
      checkHidesNone(home, REMARK_IGNORE);
    }
    return writeIgnoreFile(home, '.remarkignore');
  },
};

function placeInBiome(text: string, { dir, root }: Home, file: string): ListPlace {
  const major = versionOf('@biomejs/biome', [dir, root])?.[0] ?? Number(/schemas\/(\d+)\./.exec(text)?.[1]);
  if (major === 1) return { keys: ['files', 'ignore'] };
  // A new list has to begin with `**`, which would take in again what the other config leaves out.
  if (/"extends"/.test(text) && !/"files"\s*:\s*\{[^}]*"includes"/.test(text))
    throw cannotEdit(file, 'extends another config, and has no "files.includes" of its own');
  return { keys: ['files', 'includes'], first: ['**'], prefix: '!' };
}

export const TOOLS: Tool[] = [
  // oxfmt reads Prettier's ignore file.
  withIgnoreFile(
    'Prettier',
    signs(/^(\.prettier(rc|ignore)|prettier\.config\.|\.oxfmtrc)/, /\b(prettier|oxfmt)\b/),
    '.prettierignore',
  ),
  eslint,
  withJsonConfig('Biome', {
    config: BIOME_CONFIG,
    made: { mention: /@biomejs\/biome/, fileIn: newBiomeConfig },
    placeIn: placeInBiome,
  }),
  withJsonConfig('dprint', { config: /^\.?dprint\.jsonc?$/, placeIn: () => ({ keys: ['excludes'] }) }),
  withJsonConfig('Deno', { config: /^deno\.jsonc?$/, placeIn: () => ({ keys: ['fmt', 'exclude'] }) }),
  sparingBlocks(
    withIgnoreFile(
      'markdownlint',
      signs(/^\.markdownlint(\.|rc|ignore)/, /\bmarkdownlint\b(?!-cli2)/),
      '.markdownlintignore',
    ),
  ),
  sparingBlocks(
    withJsonConfig(CLI2, {
      config: /^\.markdownlint-cli2\./,
      made: {
        mention: /\bmarkdownlint-cli2\b/,
        fileIn: (home) => (packageHas(home, CLI2) ? PACKAGE_JSON : '.markdownlint-cli2.jsonc'),
      },
      placeIn: (_text, _home, file) => ({ keys: file === PACKAGE_JSON ? [CLI2, 'ignores'] : ['ignores'] }),
    }),
  ),
  remark,
  withIgnoreFile('textlint', signs(/^\.textlint(rc|ignore)/), '.textlintignore'),
  withJsonConfig('CSpell', {
    config: /^\.?cspell(\.config)?\.(jsonc?|ya?ml|[cm]?js)$/i,
    placeIn: () => ({ keys: ['ignorePaths'] }),
  }),
  tailwind,
];
