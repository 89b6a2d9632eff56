// Converts the pages of a fidelity set and has the set's own judge score them.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { stringify } from 'yaml';
import { loadEngine } from './load-engine.js';

const USAGE = 'usage: node scripts/check-fidelity.js FOLDER [--no-profiles] [--site NAME] [--verbose] [--keep DIR]';
const TARGETS = { clean: 1, cleanWithoutProfiles: 1, language: 0.95, links: 0.99, tokensPerPage: 3440 };

const flag = { type: 'boolean' };
const text = { type: 'string' };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'no-profiles': flag, verbose: flag, site: text, keep: text },
});
if (positionals.length !== 1) {
  console.error(USAGE);
  process.exit(2);
}

const site = values.site ? ['--site', values.site] : [];
const judge = (...args) =>
  execFileSync(resolve(positionals[0], 'judge'), [...args, ...site], { encoding: 'utf8', maxBuffer: 1 << 28 });
const percent = ([part, all]) => (all ? `${((100 * part) / all).toFixed(1)}%` : '-');

async function convertAll(pages, out) {
  const convert = await loadEngine();
  for (const [file, url] of Object.entries(JSON.parse(readFileSync(join(pages, 'urls.json'), 'utf8')))) {
    const { title, markdown } = await convert(readFileSync(join(pages, file)), {
      url,
      profiles: !values['no-profiles'],
    });
    const frontmatter = stringify({ title, source: url, fetched: new Date().toISOString() }, { lineWidth: 0 });
    const target = join(out, file.replace(/\.html$/, '.md'));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, `---\n${frontmatter}---\n\n${markdown}`);
  }
}

function shortfalls({ pages, clean, language, links, tokens }) {
  if (values['no-profiles']) return clean < pages * TARGETS.cleanWithoutProfiles ? ['clean pages'] : [];
  return [
    clean < pages * TARGETS.clean && 'clean pages',
    language[0] < language[1] * TARGETS.language && 'languages',
    links[0] < links[1] * TARGETS.links && 'links',
    !values.site && tokens > pages * TARGETS.tokensPerPage && 'tokens',
  ].filter(Boolean);
}

const scratch = mkdtempSync(join(tmpdir(), 'offprint-fidelity-'));
try {
  const out = values.keep ?? join(scratch, 'markdown');
  judge('unpack', join(scratch, 'pages'));
  await convertAll(join(scratch, 'pages'), out);
  if (values.verbose) console.log(judge('score', out, '--verbose'));
  const { headline, total } = JSON.parse(judge('score', out, '--json'));
  const tokens = Math.round(total.tokens / total.pages);
  console.log(
    `${headline}, languages ${percent(total.language)}, links ${percent(total.links)}, ${tokens} tokens a page`,
  );
  const missed = shortfalls(total);
  if (missed.length) {
    console.error(`Short of the target: ${missed.join(', ')}`);
    process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
