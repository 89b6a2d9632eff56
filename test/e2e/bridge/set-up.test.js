import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { press, statusOf, textOf, until } from '../../../scripts/controls.js';
import { violations } from '../../support/axe.js';
import { launchChromium } from '../../support/chromium.js';
import { allowNativeMessaging } from '../../support/connected-browser.js';
import { scratchHome } from '../../support/scratch-host.js';

const FROM_THE_FUTURE = `#!${process.execPath}
const body = Buffer.from('{"version":3}');
process.stdout.write(Buffer.concat([Buffer.from([body.length, 0, 0, 0]), body]));
process.stdin.resume();
`;

test('the extension and doctor name each missing step, up to a linked folder and back', async () => {
  const scratch = scratchHome();
  const [profile, bin] = ['profile', 'bin'].map((name) => join(scratch.root, name));
  const inProfile = (command) => scratch.offprint(command, '--user-data-dir', profile);
  mkdirSync(bin);
  for (const dialog of ['zenity', 'osascript'])
    writeFileSync(join(bin, dialog), `#!/bin/sh\necho '${scratch.project}'\n`, { mode: 0o755 });
  const chromium = await launchChromium({ profile, env: { ...scratch.env, PATH: `${bin}:${process.env.PATH}` } });
  onTestFinished(() => chromium.close().finally(scratch.remove));

  await statusOf(await chromium.openLibrary('#/host'), /^Not connected/);
  await allowNativeMessaging(chromium, scratch);
  const view = await chromium.openLibrary('#/host');
  expect(await statusOf(view, /^Not installed/)).toContain('offprint install');
  expect(await violations(view)).toEqual([]);

  await inProfile('install');
  writeFileSync(join(profile, 'NativeMessagingHosts/offprint-host'), FROM_THE_FUTURE);
  await press(view, 'Try again');
  expect(await statusOf(view, /^Version mismatch/)).toMatch(/host speaks protocol 3.*Update the extension/);
  expect((await inProfile('doctor')).stdout).toMatch(/fault.*speaks protocol 3/);

  await inProfile('install');
  await press(view, 'Try again');
  await statusOf(view, /^Connected/);
  await press(view, 'Link a folder…');
  expect(await textOf(view, 'li code')).toBe(scratch.project);
  expect(await inProfile('doctor')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/is connected[^]*is linked/),
  });

  await press(view, 'Disconnect');
  await statusOf(view, /^Not connected/);
  await until('the host to end', () => !scratch.hosts().length);
  const { status, stderr } = await scratch.offprint('page', 'http://127.0.0.1:1/', '--browser');
  expect([status, stderr]).toEqual([1, expect.stringContaining('No browser is connected')]);
});
