import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript-eslint';

const NODE = '^node:';
const EXTENSION_API = '^(wxt|webextension-polyfill)';
const folders = (...names) => `^\\..*/(${names.join('|')})/`;

const mayNotImport = (files, ...patterns) => ({
  files,
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: patterns.map((regex) => ({ regex, message: 'This layer may not use it: see docs/architecture.md.' })),
      },
    ],
  },
});

/** A folder of the engine may import those before it. */
const LAYERS = [
  'base',
  'url',
  'model',
  'markdown',
  'html',
  'pdf',
  'office',
  'notebook',
  'openapi',
  'formats',
  'load',
  'privacy',
  'read',
  'sources',
  'corpus',
  'crawl',
];
const upTo = (layer) => LAYERS.slice(0, LAYERS.indexOf(layer) + 1);
const ENGINE_IMPORTS = {
  ...Object.fromEntries(LAYERS.map((layer) => [layer, upTo(layer)])),
  capture: ['base', 'url', 'model', 'load'],
  search: ['base', 'markdown'],
  config: upTo('sources'),
  folder: upTo('corpus'),
};

/** One rule for each depth, since `../` leads to the engine's root from a different depth each time. */
const engineLayers = Object.entries(ENGINE_IMPORTS).flatMap(([folder, allowed]) =>
  [1, 2, 3, 4].map((depth) =>
    mayNotImport(
      [`src/engine/${folder}/${'*/'.repeat(depth - 1)}*.ts`],
      NODE,
      EXTENSION_API,
      `^(\\.\\./){${depth}}(?!(${[folder, ...allowed].join('|')})/|(\\.\\./)+package\\.json$)`,
    ),
  ),
);

export default ts.config(
  { ignores: ['dist', '.output', '.wxt', '.local', 'test/fixtures'] },
  js.configs.recommended,
  ts.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  { files: ['test/**', 'scripts/**'], languageOptions: { globals: { ...globals.browser, ...globals.webextensions } } },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }] } },
  mayNotImport(['src/engine/**'], NODE, EXTENSION_API, folders('browser', 'ui', 'protocol', 'native-host')),
  engineLayers,
  mayNotImport(['src/protocol/**'], NODE, EXTENSION_API, folders('browser', 'ui', 'native-host')),
  mayNotImport(['src/browser/**'], NODE, folders('ui', 'native-host')),
  mayNotImport(['src/ui/**'], NODE, folders('native-host', 'browser/store', 'browser/loaders')),
  mayNotImport(['native-host/**'], EXTENSION_API, folders('src/browser', 'src/ui')),
  {
    files: ['src/engine/html/{chrome,gate}/**'],
    rules: { 'no-magic-numbers': ['error', { ignore: [-1, 0, 1, 2] }] },
  },
  {
    files: ['native-host/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['rmSync', 'renameSync'].map((property) => ({ object: 'fs', property, message: 'Use folder/disk.ts.' })),
      ],
    },
  },
  {
    files: ['src/engine/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        'document',
        'window',
        'DOMParser',
        'fetch',
        'setTimeout',
        'setInterval',
        'chrome',
      ],
      'no-restricted-properties': ['error', { object: 'Date', property: 'now', message: 'Take a Clock.' }],
    },
  },
);
