// Python's library reference: the crawl beside its peers, conversion alone, and a refresh.
import { basename } from 'node:path';
import { firstRelease } from './cached.js';
import { measureCrawl, withChromium } from './extension.js';
import { here, interleaved, measureCommand, measureProcess, newFolder, report, seconds } from './measure.js';
import { manualFiles, servePythonDocs } from './sites.js';

const LATENCY_MS = 50;
const PEER = '@mdream/js';
const PLAIN = 'Readability with turndown';

async function workload() {
  const url = await servePythonDocs(LATENCY_MS);
  const urls = manualFiles().map((file) => url + basename(file));
  const loop = (name) => [name, () => measureProcess([here('peers/fetch-loop.js'), name, newFolder(), ...urls])];
  return { url, pages: urls.length, loops: (...names) => Object.fromEntries(names.map(loop)) };
}

const against = (runs, name, most) =>
  report(`${name}, wall time against the peer`, runs.ratio(name, PEER, 'wall'), '×', {
    most,
    detail: seconds(runs.median(name, 'wall')),
  });

export async function command() {
  const { url, pages, loops } = await workload();
  const cli = firstRelease();
  let last;
  const others = ['fetching alone', 'mdream (WebAssembly)'];
  const runs = await interleaved({
    ...loops(PEER, ...others),
    'the command': async () => (last = await measureCommand(url, pages)),
    refresh: () => measureCommand(url, pages, { output: last.output }),
    'the first release': () => measureCommand(url, pages, { cli }),
    'the command with the default --delay': () => measureCommand(url, pages, { pace: [] }),
  });
  report(`the peer (${PEER})`, runs.median(PEER, 'wall'), 's');
  for (const name of others) against(runs, name);
  against(runs, 'the command', 1.3);
  for (const name of ['the first release', 'the command with the default --delay']) against(runs, name);
  report('the command, CPU against the first release', runs.ratio('the command', 'the first release', 'cpu'), '×');
  const detail = `${seconds(runs.median('refresh', 'cpu'))} of ${seconds(runs.median('the command', 'cpu'))}`;
  report('unchanged refresh, CPU against the first run', runs.ratio('refresh', 'the command', 'cpu'), '×', {
    most: 0.25,
    detail,
  });
}

export async function extension() {
  const { url, pages, loops } = await workload();
  const runs = await interleaved({
    ...loops(PEER),
    'the extension': () => withChromium((chromium) => measureCrawl(chromium, url, pages)),
  });
  against(runs, 'the extension', 2);
}

/** One round, since each takes most of a minute. */
export async function others() {
  const { loops } = await workload();
  const runs = await interleaved(loops(PEER, 'Defuddle', PLAIN), 1);
  for (const name of ['Defuddle', PLAIN]) against(runs, name);
}

export async function conversion() {
  const convert = (name) => () => measureProcess([here('peers/convert-files.js'), name, ...manualFiles()]);
  const runs = await interleaved({ Offprint: convert('Offprint'), [PLAIN]: convert(PLAIN) }, 1);
  const detail = `${seconds(runs.median('Offprint', 'cpu'))} against ${seconds(runs.median(PLAIN, 'cpu'))}`;
  report(`CPU against ${PLAIN}`, runs.ratio('Offprint', PLAIN, 'cpu'), '×', { most: 0.25, detail });
}
