// The conversion engine, bundled from source for the scripts that measure it.
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const root = resolve(import.meta.dirname, '..');

export async function loadEngine() {
  const outfile = resolve(root, 'node_modules/.cache/offprint/engine.mjs');
  mkdirSync(resolve(outfile, '..'), { recursive: true });
  await build({
    stdin: {
      contents: `export { convertResource } from './src/engine/formats/convert.ts';`,
      resolveDir: root,
    },
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
  const { convertResource } = await import(pathToFileURL(outfile));
  return (bytes, options) => convertResource({ bytes, contentType: 'text/html' }, options);
}
