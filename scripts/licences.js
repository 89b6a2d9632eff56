// The licences of the packages whose code is copied into the builds, which ask to travel with it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

export const LICENCES_FILE = 'THIRD-PARTY-LICENCES.txt';

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** `inputs` are the paths of the files that went into a build. */
export function licencesOf(inputs) {
  const folders = new Set(inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]));
  const notices = [...folders].filter((folder) => folder && existsSync(folder)).map(noticeOf);
  return `${notices.sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

/** wxt builds in many steps, so one pass of esbuild finds what they all take. */
export async function extensionLicences() {
  const { metafile } = await build({
    entryPoints: ['entrypoints/**/*.ts', 'entrypoints/**/*.tsx', 'src/**/*-worker.ts'],
    outdir: 'unwritten',
    write: false,
    metafile: true,
    bundle: true,
    splitting: true,
    format: 'esm',
    external: ['node:*'],
  });
  return licencesOf(Object.keys(metafile.inputs));
}
