import { cpSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';
import { defineConfig } from 'wxt';
import { extensionLicences, LICENCES_FILE } from './scripts/licences.js';

// The public half of a key fixes the id of an unpacked build, which the native host's manifest has to name.
const CHROME_KEY =
  'MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAusRLgb0/exHimKfvM668wOJdPKnbBEfe3/qLh+f06rTSP7+ArVbpVIOsTVT6CdZMx7UtqAaF3XaYASp5JLEKFB8WxSlc7ecMr4ELWx8vdOqo2z83frtfEhOxKW0BghyGpDH7mgq4WopHrqAKQNVb0umoRIA3F8Xt9HDncflUYPsor4zv1oV5uT62cM4VTlGdJyPceEzYxmZFun2ycXmVXXGvLcmGKcHFa8fe1/AqdSY7jqg6gHxW7ZwLmDLboDrUuJ63NeIn5r6wwJexpFJ/hJD9fnbddhihgRUVagb04KR2sNbJ9fn/ADqV+aUPPGM+7W09K1sJx8Ey6YFTSdUXnQIDAQAB';

const NO_CONVERTER = '\0no-converter';
const CHARACTER_MAPS = 'node_modules/pdfjs-dist/cmaps';

/** None of these shows a warning at install. */
const PERMISSIONS = ['activeTab', 'scripting', 'storage', 'alarms', 'contextMenus', 'unlimitedStorage'];

// A store gives the extension its id and refuses a key, so its package is built apart from the unpacked one.
const isForStore = process.argv.includes('zip');

const chromeOnly = {
  key: isForStore ? undefined : CHROME_KEY,
  minimum_chrome_version: '123',
  permissions: [...PERMISSIONS, 'offscreen'],
};

const firefoxOnly = {
  // `cookies` is what lets Firefox open a tab in a container.
  permissions: [...PERMISSIONS, 'cookies'],
  browser_specific_settings: {
    gecko: {
      id: 'offprint@offprint.invalid',
      strict_min_version: '140.0',
      data_collection_permissions: { required: ['none'], optional: ['websiteContent'] },
    },
  },
};

/**
 * A format loads its converter with `import()`, and only the converter's worker ever does. The background and each of
 * the other workers would otherwise get a copy of every converter's libraries.
 */
function withoutConverters(): Plugin {
  let converts = false;
  return {
    name: 'without-converters',
    apply: 'build',
    enforce: 'pre',
    buildStart: ({ input }) => void (converts = Object.values(input).some((id) => id.endsWith('/convert-worker.ts'))),
    resolveDynamicImport: (_specifier, importer) =>
      !converts && importer?.includes('/engine/formats/') ? NO_CONVERTER : undefined,
    load: (id) => (id === NO_CONVERTER ? 'export {};' : undefined),
  };
}

export default defineConfig({
  manifestVersion: 3,
  imports: false,
  outDirTemplate: isForStore ? '{{browser}}-store' : '{{browser}}-mv3',
  zip: { includeSources: ['.npmrc'], excludeSources: ['dist/**', 'test/**', 'docs/**', '*.tgz'] },
  modules: ['@wxt-dev/webextension-polyfill'],
  // Chrome refuses to run as root, as in a container, with its sandbox on.
  webExt: { chromiumArgs: process.getuid?.() === 0 ? ['--no-sandbox'] : [] },
  hooks: {
    'build:publicAssets': async (_wxt, files) =>
      void files.push({ relativeDest: LICENCES_FILE, contents: await extensionLicences() }),
    'build:done': ({ config }) => cpSync(CHARACTER_MAPS, resolve(config.outDir, 'cmaps'), { recursive: true }),
  },
  // Only as a module can a worker load the code for PDFs when it first meets one.
  vite: () => ({
    oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
    worker: { format: 'es', plugins: () => [withoutConverters()] },
    plugins: [withoutConverters()],
  }),
  manifest: ({ browser }) => ({
    name: 'Offprint',
    description: 'Saves the documentation you can read in your browser as faithful Markdown for coding agents.',
    // The search index is SQLite, as WebAssembly.
    content_security_policy: { extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'self'" },
    optional_permissions: ['nativeMessaging', 'tabs'],
    optional_host_permissions: ['http://*/*', 'https://*/*'],
    commands: {
      'save-page': { description: 'Save page as Markdown', suggested_key: { default: 'Alt+Shift+M' } },
    },
    ...(browser === 'firefox' ? firefoxOnly : chromeOnly),
  }),
});
