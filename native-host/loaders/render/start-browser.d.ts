import type { Browser, LaunchOptions } from 'puppeteer-core';

/**
 * The first of `paths` that starts. It exits when our pipe to it closes, so it ends with us however we are killed.
 * If none starts, the error says why for each.
 */
export function startFirstBrowser(paths: string[], options: LaunchOptions): Promise<Browser>;
