import { FetchError, messageOf, OffprintError } from '../../../src/engine/base/errors.ts';
import { say } from './terminal.ts';

const LOGIN_REMEDY =
  "To use your browser's login, sign in there and add --browser (set up once with `offprint install`), or crawl from the extension. For a token, pass --header.";
const ROBOTS_REMEDY = 'If the site is yours to read, --ignore-robots crawls it in spite of robots.txt.';
const CERTIFICATE_REMEDY =
  "If your organisation signs the site's certificate, set NODE_EXTRA_CA_CERTS to the file of its root certificate.";

const GUARD_REMEDY =
  "A package's metadata named that address. If you trust it, pass --allow-host HOST. --offline uses only what is on disk.";

/** In terms of the command's options. A config has its own. */
export const REMEDIES: { login: string; robots: string; unsafe?: string; view?: string } = {
  login: LOGIN_REMEDY,
  robots: ROBOTS_REMEDY,
  unsafe: 'If a skipped URL is a page, run again with --include and that URL.',
  view: 'If a skipped kind of URL is pages, run again with --take and that kind.',
};

/** What a user of the command can do about an error, where its message cannot know. */
export function remedyFor(error: unknown, remedies = REMEDIES): string | undefined {
  if (!(error instanceof FetchError)) return undefined;
  const wantsLogin = error.code === 'login' || error.status === 401 || error.status === 403;
  if (wantsLogin) return process.argv.includes('--browser') ? undefined : remedies.login;
  if (error.detail === 'guard') return GUARD_REMEDY;
  if (error.detail === 'certificate') return CERTIFICATE_REMEDY;
  return error.detail === 'robots' ? remedies.robots : undefined;
}

/** With its remedy. `about` names what it concerns, where that is one of several things. */
export function sayError(error: unknown, about = ''): void {
  const isStop = error instanceof OffprintError && error.code === 'stopped';
  for (const line of `${isStop ? '' : 'offprint: error: '}${about}${messageOf(error)}`.split('\n'))
    say(line, isStop ? 'yellow' : 'red');
  const remedy = remedyFor(error);
  if (remedy) say(remedy);
}
