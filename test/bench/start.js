// What the command costs before it has any work.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { here, interleaved, measureProcess, newFolder, report, seconds } from './measure.js';

const ROUNDS = 21;

export async function start() {
  const tiny = join(newFolder(), 'tiny.html');
  writeFileSync(tiny, '<title>Kilns</title><main><h1>Kilns</h1><p>Fire slowly, and let it cool.</p></main>');
  const contenders = {
    empty: () => measureProcess(['-e', '']),
    page: () => measureProcess([here('../../dist/cli.js'), 'page', tiny]),
  };
  const runs = await interleaved(contenders, ROUNDS);
  report('a tiny file, wall time against an empty Node', runs.ratio('page', 'empty', 'wall'), '×', {
    most: 3.5,
    detail: `${seconds(runs.median('page', 'wall'))} against ${seconds(runs.median('empty', 'wall'))}`,
  });
}
