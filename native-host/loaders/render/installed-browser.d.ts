/**
 * The paths of Chrome, Chromium, Edge and Brave, the preferred first. One may be a stub that only says how to install
 * the browser, as on Ubuntu. The variable CHROMIUM overrides the search, and must name a file.
 */
export function installedChromiums(): string[];

/** The same for Firefox and the variable FIREFOX. */
export function installedFirefoxes(): string[];
