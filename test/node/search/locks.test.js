import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openIndexFile } from '../../../native-host/corpora/index-file.ts';
import { lock } from '../../../native-host/folder/lock.ts';
import { search } from '../../../native-host/operations/search.ts';
import { shortHash } from '../../../src/engine/base/hash.ts';
import { projectFolder } from '../../support/mcp-client.js';
import { storeCorpus } from '../../support/stored-corpus.js';

const A_YEAR_ON = new Date(Date.now() + 365 * 24 * 3600_000);

function corpusClaimedBy(claim, date = new Date()) {
  const dir = storeCorpus(projectFolder(), { 'a.md': '# Ferries\n\nA harbour.\n' });
  const path = join(dir, '.offprint/search', claim);
  fs.mkdirSync(join(path, '..'), { recursive: true });
  fs.writeFileSync(path, '');
  fs.utimesSync(path, date, date);
  return { dir, path };
}

const claimOf = (pid) =>
  `lock-${shortHash(hostname())}-${pid}-${fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ')[21]}-a`;

async function expectNoWait({ dir, path }) {
  await expect(openIndexFile(dir, Infinity)).rejects.toMatchObject({ code: 'locked' });
  expect(await search('harbour', { dirs: [dir] })).toHaveLength(1);
  expect(fs.existsSync(path)).toBe(true);
}

test.runIf(process.platform === 'linux')('a suspended holder keeps its lock, and is not waited for', async () => {
  const holder = spawn('sleep', ['600']);
  onTestFinished(() => holder.kill('SIGKILL'));
  await once(holder, 'spawn');
  holder.kill('SIGSTOP');
  await expectNoWait(corpusClaimedBy(claimOf(holder.pid)));
});

test.runIf(process.platform === 'linux').each([
  ['long ago', new Date(0)],
  ['in the future', A_YEAR_ON],
])('a running holder whose last sign of life is dated %s is not waited for', (_name, date) =>
  expectNoWait(corpusClaimedBy(claimOf(process.pid), date)),
);

test("another machine's claim that is dated in the future is dead", async () => {
  const { dir, path } = corpusClaimedBy('lock-other-1-1-a', A_YEAR_ON);
  expect(await search('harbour', { dirs: [dir] })).toHaveLength(1);
  expect(fs.existsSync(path)).toBe(false);
});

test('a holder that is at work is waited for only until the deadline', async () => {
  const { dir, path } = corpusClaimedBy('no-claim');
  const unlock = await lock(join(path, '..'), dir);
  onTestFinished(unlock);
  await expect(openIndexFile(dir, performance.now())).rejects.toMatchObject({ code: 'locked' });
});
