// Starts a Chromium browser. Plain JavaScript, so that `npm start` and the tests can use it too.
import puppeteer from 'puppeteer-core';

const NO_SANDBOX =
  'has no usable sandbox, which Ubuntu 23.10 and later give only to an installed browser: install Google Chrome from its .deb, or give this one an AppArmor profile, as in https://chromium.googlesource.com/chromium/src/+/main/docs/security/apparmor-userns-restrictions.md';

/** Over a pipe Puppeteer says only that the browser has closed. Without one, its error quotes the browser. */
async function whyNotStarted(options, error) {
  const { message } = await puppeteer
    .launch({ ...options, pipe: false, timeout: 10_000 })
    .then((browser) => browser.close())
    .then(
      () => error,
      (quoting) => quoting,
    );
  if (/No usable sandbox|SUID sandbox helper/.test(message)) return NO_SANDBOX;
  const [, quoted = message] = /\nstderr:\s*(\S[^]*)\n\nTROUBLESHOOTING/.exec(message) ?? [];
  const lines = quoted.split('\n');
  return `does not start: ${(lines.find((line) => line.includes('FATAL')) ?? lines[0]).slice(0, 300)}`;
}

export async function startFirstBrowser(paths, options) {
  const failures = [];
  for (const executablePath of paths) {
    try {
      return await puppeteer.launch({ ...options, executablePath, pipe: true });
    } catch (error) {
      failures.push({ executablePath, error });
    }
  }
  const reasons = [];
  for (const { executablePath, error } of failures)
    reasons.push(`${executablePath} ${await whyNotStarted({ ...options, executablePath }, error)}`);
  throw new Error(reasons.join('; '), { cause: failures[0]?.error });
}
