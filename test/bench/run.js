// `npm run bench [-- PART...]`: builds, installs the peers, and prints each figure beside its target.
import { existsSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { ensureChromium, ensureDependencies, fail, run } from '../../scripts/prepare-machine.js';

const PARTS = {
  command: 'manual.js',
  extension: 'manual.js',
  others: 'manual.js',
  conversion: 'manual.js',
  requests: 'requests.js',
  start: 'start.js',
  memory: 'memory.js',
  scale: 'scale.js',
  library: 'scale.js',
  growth: 'growth.js',
  popup: 'popup.js',
  limits: 'limits.js',
  search: 'search.js',
  manuals: 'search-manuals.js',
};
const IN_BROWSER = ['extension', 'requests', 'library', 'popup'];

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (wanted.some((part) => !PARTS[part])) fail(`The parts are: ${Object.keys(PARTS).join(', ')}.`);

ensureDependencies();
run('npm run --silent build:host');
if (wanted.some((part) => IN_BROWSER.includes(part))) {
  await ensureChromium();
  run('npm run --silent build:chrome');
}
if (!existsSync('test/bench/peers/node_modules')) run('cd test/bench/peers && npm install --no-audit --no-fund');

console.log(`\n${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const part of wanted) {
  console.log(`\n${part}`);
  await (await import(`./${PARTS[part]}`))[part]().catch((error) => fail(error.message));
}
