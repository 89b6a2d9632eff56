import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findChromium } from '../../../scripts/find-browser.js';
import { offprint, scratchFolder } from '../../support/command.js';
import { doc, serveSite } from '../../support/site.js';

const failing = (complaint) => `echo "${complaint}" >&2; exit 1`;
const STUB = failing("\nCommand 'chromium-browser' requires the chromium snap to be installed.");
const CONFINED = failing('[7:7:FATAL:zygote_host_impl_linux.cc:129] No usable sandbox! If you are running on Ubuntu');
const working = () => `PATH='${process.env.PATH}' exec '${findChromium()}' "$@"`;

/** An environment whose PATH holds only these shell scripts. */
function machineWith(programs) {
  const bin = scratchFolder();
  for (const [name, script] of Object.entries(programs))
    fs.writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return { PATH: bin, CHROMIUM: '' };
}

async function renderOn(env) {
  const site = await serveSite({ '/': doc('Home') });
  return offprint(['page', '--render', site.origin], { env });
}

describe.runIf(process.platform === 'linux')('a browser that does not start', () => {
  test('is passed over for the next, by the command and by the set-up scripts', async () => {
    const env = machineWith({ 'chromium-browser': STUB, 'google-chrome': working() });
    expect(await renderOn(env)).toMatchObject({ status: 0, stdout: expect.stringContaining('# Home') });
    const find = "import('./scripts/find-browser.js').then(({ findChromium }) => process.stdout.write(findChromium()))";
    expect(execFileSync(process.execPath, ['-e', find], { env, encoding: 'utf8' })).toBe(
      join(env.PATH, 'google-chrome'),
    );
  });

  test('is quoted in the error, and a missing sandbox comes with its remedy', async () => {
    const { status, stderr } = await renderOn(machineWith({ 'chromium-browser': STUB, 'google-chrome': CONFINED }));
    expect(status).toBe(1);
    expect(stderr).toMatch(/chromium-browser does not start: Command .* requires the chromium snap/);
    expect(stderr).toMatch(/google-chrome has no usable sandbox.*\.deb.*AppArmor/);
  });
});
