// Search on five of Debian's manuals together, beside the first release, and on ten times their text.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { cached, firstRelease } from './cached.js';
import { here, interleaved, measureProcess, newFolder, report, seconds } from './measure.js';

const MANUALS = {
  'python-django-doc': 'python-django-doc/html',
  'git-doc': 'git-doc',
  'nodejs-doc': 'nodejs/api',
  'postgresql-doc-15': 'postgresql-doc-15/html',
  'python3.11-doc': 'python3.11/html/library',
};
const QUERIES = [
  'statement_timeout',
  'how do I read a csv file into dictionaries',
  'change the type of a table column',
];
const CLI = here('../../dist/cli.js');
const TIMES = 10;

async function mirrorManuals() {
  const root = newFolder();
  for (const [name, path] of Object.entries(MANUALS)) {
    const files = cached(name, `apt-get download -qq ${name}; dpkg -x *.deb .`);
    const only = ['--include', '\\.html$', '--exclude', '/all\\.html$'];
    await measureProcess([CLI, join(files, 'usr/share/doc', path), '-o', join(root, name), ...only, '-q']);
  }
  return root;
}

/** The same corpora, each with every page `times` times. Returns the new folder and its megabytes of text. */
function multiplied(root, times) {
  const copy = newFolder();
  let bytes = 0;
  for (const name of Object.keys(MANUALS)) {
    const manifest = JSON.parse(fs.readFileSync(join(root, name, '_manifest.json'), 'utf8'));
    const pages = Array.from({ length: times }, (_, n) =>
      manifest.pages.map((page) => {
        const file = join(copy, name, `${n}`, page.outputPath);
        fs.mkdirSync(dirname(file), { recursive: true });
        fs.copyFileSync(join(root, name, page.outputPath), file);
        bytes += fs.statSync(file).size;
        return { ...page, outputPath: `${n}/${page.outputPath}`, sourceUrl: `${page.sourceUrl}?${n}` };
      }),
    ).flat();
    fs.writeFileSync(join(copy, name, '_manifest.json'), JSON.stringify({ ...manifest, pages }));
  }
  return { dir: copy, megabytes: bytes / 1e6 };
}

export async function manuals() {
  const released = firstRelease();
  const root = await mirrorManuals();
  const contenders = {
    released: { cli: released, ...multiplied(root, 1) },
    once: { cli: CLI, ...multiplied(root, 1) },
    tenfold: { cli: CLI, ...multiplied(root, TIMES) },
  };
  const search = ({ cli, dir }, query) => measureProcess([cli, 'search', query, '--dir', dir]);
  const first = {};
  for (const [name, contender] of Object.entries(contenders)) {
    const { cpu, memory } = (first[name] = await search(contender, QUERIES[0]));
    const most = name === 'tenfold' ? 500 : undefined;
    const text = `${Math.round(contender.megabytes)} MB of text`;
    report(`${name}: making the index`, memory, 'MB', { most, detail: `${seconds(cpu)} of CPU; ${text}` });
  }
  report('tenfold: making the index, CPU against once', first.tenfold.cpu / first.once.cpu, 'x', { most: 12 });
  for (const query of QUERIES) {
    console.log(`  "${query}"`);
    const runners = Object.entries(contenders).map(([name, contender]) => [name, () => search(contender, query)]);
    const { median, ratio } = await interleaved(Object.fromEntries(runners), 5);
    const against = (name, base, key, most) => {
      const detail = `${median(name, key).toPrecision(3)} against ${median(base, key).toPrecision(3)}`;
      report(`  ${name}: ${key} against ${base}`, ratio(name, base, key), 'x', { most, detail });
    };
    against('once', 'released', 'wall', 0.333);
    report('  once: memory', median('once', 'memory'), 'MB', { most: 150 });
    against('tenfold', 'once', 'wall', 2);
    against('tenfold', 'once', 'memory', 2);
  }
}
