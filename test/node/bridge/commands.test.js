import fs from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { filesUnder, scratchHome } from '../../support/scratch-host.js';

const SAMPLE = fs.readFileSync(new URL('../../fixtures/formats/host-settings-1.json', import.meta.url), 'utf8');

let scratch;
beforeEach(() => (scratch = scratchHome()).remove);

describe.runIf(process.platform === 'linux')('install', () => {
  beforeEach(() => void (scratch.env.PATH = scratch.root));

  test('says so when there is no browser', async () => {
    expect(await scratch.offprint('install')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('No Chrome'),
    });
    expect(filesUnder(scratch.root)).toEqual([]);
  });

  test('registers with the browsers that it finds, doctor checks it, and uninstall undoes it', async () => {
    const config = (scratch.env.OFFPRINT_CONFIG_DIR = join(scratch.root, "it's $a näme"));
    for (const folder of ['.config/microsoft-edge', '.mozilla'])
      fs.mkdirSync(join(scratch.home, folder), { recursive: true });
    expect((await scratch.offprint('doctor')).stdout).toMatch(/fault +Edge: .* is missing.\n +Run `offprint install`/);

    expect((await scratch.offprint('install')).stdout).toMatch(/\.output\/chrome-mv3[^]*\.output\/firefox-mv3/);
    expect(filesUnder(scratch.home)).toEqual([
      '.config/microsoft-edge/NativeMessagingHosts/offprint.host.json',
      '.mozilla/native-messaging-hosts/offprint.host.json',
    ]);
    const { status, stdout } = await scratch.offprint('doctor');
    expect(status).toBe(1);
    expect(stdout).toMatch(/^ok +Edge.*\nok +Firefox.*\nok +The host .* answers.\nfault +No browser is connected/);

    const launcher = join(config, 'offprint-host');
    fs.writeFileSync(launcher, fs.readFileSync(launcher, 'utf8').replace(process.execPath, '/gone/node'));
    expect((await scratch.offprint('doctor')).stdout).toMatch(/fault +The host does not start: .*\/gone\/node/);

    await scratch.offprint('uninstall');
    expect(filesUnder(scratch.root)).toEqual([]);
  });

  test('the host starts after an upgrade has moved Node, and after a link to Node has gone', async () => {
    fs.mkdirSync(join(scratch.home, '.mozilla'));
    const [link, launcher] = [join(scratch.root, 'node'), join(scratch.config, 'offprint-host')];
    fs.symlinkSync(process.execPath, link);
    await scratch.offprint('install');
    const written = fs.readFileSync(launcher, 'utf8');
    fs.writeFileSync(launcher, written.replaceAll(process.execPath, '/gone/node'));
    expect((await scratch.offprint('doctor')).stdout).toMatch(/ok +The host .* answers/);
    fs.writeFileSync(launcher, written);
    fs.rmSync(link);
    expect((await scratch.offprint('doctor')).stdout).toMatch(/ok +The host .* answers/);
  });

  test('knows snaps by their profiles, and says what they need', async () => {
    for (const folder of ['snap/chromium/common/chromium', 'snap/firefox/common/.mozilla'])
      fs.mkdirSync(join(scratch.home, folder), { recursive: true });
    expect((await scratch.offprint('doctor')).stdout).toMatch(/fault +Chromium \(snap\): .*\/snap\/.* is missing/);
    expect((await scratch.offprint('install')).stdout).toContain('portal');
    expect(filesUnder(scratch.home)).toEqual([
      '.config/chromium/NativeMessagingHosts/offprint.host.json',
      '.mozilla/native-messaging-hosts/offprint.host.json',
      'snap/chromium/common/chromium/NativeMessagingHosts/offprint.host.json',
    ]);
    expect((await scratch.offprint('doctor')).stdout).toMatch(/ok +Chromium \(snap\).*portal[^]*ok +Firefox \(snap\)/);
    await scratch.offprint('uninstall');
    expect(filesUnder(scratch.root)).toEqual([]);
  });
});

describe('link', () => {
  function store(text) {
    fs.mkdirSync(scratch.config);
    fs.writeFileSync(join(scratch.config, 'settings.json'), text);
  }

  test('opens settings of version 1, and adds and removes a folder once', async () => {
    store(SAMPLE);
    for (const dir of ['docs', './docs/']) await scratch.offprint('link', dir);
    expect((await scratch.offprint('link')).stdout).toBe(`/srv/shop/docs/vendor\n${join(scratch.project, 'docs')}\n`);
    await scratch.offprint('link', '--remove', 'docs');
    expect(fs.readFileSync(join(scratch.config, 'settings.json'), 'utf8')).toBe(SAMPLE);
    expect((await scratch.offprint('link', '--remove', 'docs')).status).toBe(2);
  });

  test.each([
    ['newer', SAMPLE.replace('"version": 1', '"version": 2'), /has version 2.*Update Offprint/],
    ['damaged', SAMPLE.slice(0, 40), /cannot be read \(it is not JSON\)/],
  ])('refuses %s settings and leaves them as they are', async (_, text, message) => {
    store(text);
    expect(await scratch.offprint('link', 'docs')).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
    expect(fs.readFileSync(join(scratch.config, 'settings.json'), 'utf8')).toBe(text);
    expect(fs.readdirSync(scratch.project)).toEqual([]);
  });
});
