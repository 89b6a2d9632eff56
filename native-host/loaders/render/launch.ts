import type { Browser } from 'puppeteer-core';
import { FetchError, messageOf } from '../../../src/engine/base/errors.ts';
import { installedChromiums } from './installed-browser.js';
import { proxyArguments } from './proxy.ts';

const REMEDY = 'Install Chrome, Chromium, Edge or Brave, or set CHROMIUM to the path of one.';

/** With Puppeteer's own switches, these keep the browser from making requests that no page asked for. */
const QUIET = [
  '--disable-component-update',
  '--disable-domain-reliability',
  '--no-pings',
  '--disable-features=AutofillServerCommunication,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch',
];

/** `route` holds the switches that choose its proxy. */
export async function launch(userAgent: string | undefined, route = proxyArguments()): Promise<Browser> {
  try {
    const paths = installedChromiums();
    if (!paths.length) throw new Error('none was found');
    const { startFirstBrowser } = await import('./start-browser.js');
    return await startFirstBrowser(paths, {
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      defaultViewport: { width: 1440, height: 900 },
      downloadBehavior: { policy: 'deny' },
      ignoreDefaultArgs: ['--disable-popup-blocking'],
      args: [
        ...QUIET,
        ...route,
        ...(userAgent ? [`--user-agent=${userAgent}`] : []),
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ],
    });
  } catch (cause) {
    const reason = messageOf(cause).split('\n')[0]!.replace(/\.$/, '');
    throw new FetchError('browser', `Running a page's scripts needs a browser (${reason}). ${REMEDY}`, { cause });
  }
}
