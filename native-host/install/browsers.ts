// Where each browser looks for a native host. Pure, so that every system's answer can be tested on any.
import { posix, win32 } from 'node:path';
import { HOST_NAME } from '../../src/protocol/identity.ts';

export interface System {
  platform: NodeJS.Platform;
  home: string;
  env: Record<string, string | undefined>;
  /** The host's own folder. */
  config: string;
}

export interface Registration {
  browser: string;
  family: 'chromium' | 'firefox';
  /** The browser is installed if one of these paths exists. */
  signs: string[];
  manifests: string[];
  /** On Windows, the key whose default value names the manifest. */
  registryKey?: string;
  /** The browser is confined, and may not be allowed to start the host. */
  isSnap?: boolean;
}

/**
 * `data` is the browser's own folder: under the user's configuration on Linux, macOS and Windows. `snap` is
 * that of its snap, under the home folder.
 */
const BROWSERS = [
  {
    browser: 'Chrome',
    commands: ['google-chrome', 'google-chrome-stable'],
    app: 'Google Chrome',
    data: { linux: 'google-chrome', darwin: 'Google/Chrome', win32: 'Google\\Chrome' },
  },
  {
    browser: 'Chromium',
    commands: ['chromium', 'chromium-browser'],
    app: 'Chromium',
    data: { linux: 'chromium', darwin: 'Chromium', win32: 'Chromium' },
    snap: 'snap/chromium/common/chromium',
  },
  {
    browser: 'Edge',
    commands: ['microsoft-edge', 'microsoft-edge-stable'],
    app: 'Microsoft Edge',
    data: { linux: 'microsoft-edge', darwin: 'Microsoft Edge', win32: 'Microsoft\\Edge' },
  },
  {
    browser: 'Brave',
    commands: ['brave-browser', 'brave'],
    app: 'Brave Browser',
    data: {
      linux: 'BraveSoftware/Brave-Browser',
      darwin: 'BraveSoftware/Brave-Browser',
      win32: 'BraveSoftware\\Brave-Browser',
    },
    snap: 'snap/brave/current/.config/BraveSoftware/Brave-Browser',
  },
  {
    browser: 'Firefox',
    commands: ['firefox', 'firefox-esr'],
    app: 'Firefox',
    data: { linux: 'mozilla', darwin: 'Mozilla', win32: 'Mozilla' },
    snap: 'snap/firefox/common/.mozilla',
  },
] as const;

type Known = (typeof BROWSERS)[number];
type Places = Omit<Registration, 'browser' | 'family'>;

const MANIFEST = `${HOST_NAME}.json`;
/** Outside Linux, Brave reads what is registered for Chrome. */
const [CHROME] = BROWSERS;

export const manifestUnder = (dataFolder: string): string => posix.join(dataFolder, 'NativeMessagingHosts', MANIFEST);

function onLinux({ browser, commands, data }: Known, { home, env }: System): Places {
  const folder = posix.join(env['XDG_CONFIG_HOME'] || posix.join(home, '.config'), data.linux);
  const path = env['PATH']?.split(':').filter(Boolean) ?? [];
  const signs = [folder, ...path.flatMap((bin) => commands.map((command) => posix.join(bin, command)))];
  if (browser !== 'Firefox') return { signs, manifests: [manifestUnder(folder)] };
  const mozilla = posix.join(home, '.mozilla');
  return { signs: [mozilla, ...signs], manifests: [posix.join(mozilla, 'native-messaging-hosts', MANIFEST)] };
}

function onMac(known: Known, { home }: System): Places {
  const folderOf = ({ data }: Known) => posix.join(home, 'Library/Application Support', data.darwin);
  const apps = ['/', home].map((root) => posix.join(root, 'Applications', `${known.app}.app`));
  const readers = known.browser === 'Brave' ? [known, CHROME] : [known];
  return { signs: [folderOf(known), ...apps], manifests: readers.map((reader) => manifestUnder(folderOf(reader))) };
}

function onWindows({ browser, data }: Known, { home, env, config }: System): Places {
  const isFirefox = browser === 'Firefox';
  const [variable, usual] = isFirefox ? ['APPDATA', 'Roaming'] : ['LOCALAPPDATA', 'Local'];
  const programs = [env['ProgramFiles'], env['ProgramFiles(x86)']].flatMap((folder) =>
    folder ? [win32.join(folder, isFirefox ? 'Mozilla Firefox' : data.win32)] : [],
  );
  return {
    signs: [win32.join(env[variable] || win32.join(home, 'AppData', usual), data.win32), ...programs],
    manifests: [win32.join(config, `${isFirefox ? 'firefox' : 'chromium'}.json`)],
    registryKey: `HKCU\\Software\\${browser === 'Brave' ? CHROME.data.win32 : data.win32}\\NativeMessagingHosts\\${HOST_NAME}`,
  };
}

/** A snap that starts hosts through the desktop's portal uses the ordinary manifest. Firefox's knows no other way. */
function snapOf(known: Known, ordinary: Registration, { platform, home }: System): Registration[] {
  if (platform !== 'linux' || !('snap' in known)) return [];
  const folder = posix.join(home, known.snap);
  const manifests = [...(ordinary.family === 'chromium' ? [manifestUnder(folder)] : []), ...ordinary.manifests];
  return [{ ...ordinary, browser: `${known.browser} (snap)`, signs: [folder], manifests, isSnap: true }];
}

export function registrations(system: System): Registration[] {
  const placesOf = system.platform === 'win32' ? onWindows : system.platform === 'darwin' ? onMac : onLinux;
  return BROWSERS.flatMap((known) => {
    const family = known.browser === 'Firefox' ? 'firefox' : 'chromium';
    const ordinary: Registration = { browser: known.browser, family, ...placesOf(known, system) };
    return [ordinary, ...snapOf(known, ordinary, system)];
  });
}
