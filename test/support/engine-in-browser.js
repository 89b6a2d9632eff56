import { join } from 'node:path';
import { build } from 'esbuild';
import puppeteer from 'puppeteer-core';
import { findChromium, findFirefox } from '../../scripts/find-browser.js';

const ENTRY = `
  import { convertHtml } from './src/engine/html/convert.ts';
  globalThis.convert = (html, url) => {
    try {
      return JSON.stringify(convertHtml(html, { url }));
    } catch (error) {
      return JSON.stringify({ error: error.code ?? error.message });
    }
  };`;

/** The engine bundled into a blank page of a real browser. */
export async function engineInBrowser(name) {
  const stdin = { contents: ENTRY, resolveDir: join(import.meta.dirname, '../..') };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, platform: 'browser' });
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  const browser = await puppeteer.launch(
    name === 'firefox'
      ? { browser: 'firefox', executablePath: findFirefox() }
      : { executablePath: findChromium(), args },
  );
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  return {
    convert: async (html, url) =>
      JSON.parse(await page.evaluate((...given) => globalThis.convert(...given), html, url)),
    close: () => browser.close(),
  };
}
