// A page's style sheets decide what its reader sees. The converter names the sheets that a page links to, and is run
// again if one of them was not at hand.
import { toBytes } from '../base/bytes.ts';
import { FetchError } from '../base/errors.ts';
import { sha256 } from '../base/hash.ts';
import { LIMITS } from '../base/limits.ts';
import { isHtmlType } from '../base/media-type.ts';
import { importsOf } from '../html/style/imports.ts';
import type { ConvertedPage, Converter, Styles } from '../model/converted-page.ts';
import type { LoadNeeded } from './needs.ts';

/** Sphinx's themes import one another four deep. */
const DEEPEST_IMPORT = 6;
/** The sheets of earlier pages are copied to the converter's thread with each page, up to this many characters. */
const MOST_OFFERED = 2_000_000;
const MOST_REMEMBERED = 500;

interface Sheet {
  /** With its imports in their places. Empty where the site has no such sheet, or it may not be read. */
  css: string;
  hash: string;
  /** The site could not give it just now. */
  hasFailed: boolean;
}

/** The style sheets of one run. Each is asked for once. */
export class LinkedSheets {
  readonly #files = new Map<string, Promise<string | undefined>>();
  readonly #sheets = new Map<string, Promise<Sheet>>();
  /** One record for all the pages that have the same sheets. */
  readonly #styles = new Map<string, Styles>();
  #offered: Record<string, string> = {};

  /** A converter that gives each page its sheets. */
  styled(converter: Converter, load: LoadNeeded): Converter {
    return {
      convert: async (resource, options): Promise<ConvertedPage> => {
        const offered = this.#offered;
        let page = await converter.convert(resource, { ...options, sheets: offered });
        const urls = page.sheets;
        if (!urls) return page;
        const sheets = await Promise.all(urls.map((url) => this.#sheet(url, load)));
        if (urls.some((url, at) => sheets[at]!.css && offered[url] === undefined)) {
          const own = Object.fromEntries(urls.map((url, at) => [url, sheets[at]!.css]));
          this.#offer(own);
          page = await converter.convert(resource, { ...options, sheets: own });
        }
        if (sheets.some(({ hasFailed }) => hasFailed))
          page.warnings.push('A style sheet could not be loaded, so text that it hides may have been kept.');
        return { ...page, styles: this.#stylesOf(urls, sheets) };
      },
    };
  }

  /** Whether a stored page's sheets are as they were. One that cannot be had just now is no reason to convert anew. */
  async areUnchanged({ urls, hash }: Styles, load: LoadNeeded): Promise<boolean> {
    const sheets = await Promise.all(urls.map((url) => this.#sheet(url, load)));
    return sheets.some(({ hasFailed }) => hasFailed) || this.#stylesOf(urls, sheets).hash === hash;
  }

  #offer(sheets: Record<string, string>): void {
    const all = { ...this.#offered, ...sheets };
    this.#offered = Object.values(all).reduce((sum, css) => sum + css.length, 0) > MOST_OFFERED ? sheets : all;
  }

  #stylesOf(urls: string[], sheets: Sheet[]): Styles {
    const hash = sheets.map((sheet) => sheet.hash).join('');
    return remembered(this.#styles, hash + urls.join(' '), () => ({ urls, hash }));
  }

  #sheet(url: string, load: LoadNeeded): Promise<Sheet> {
    return remembered(this.#sheets, url, async () => {
      let hasFailed = false;
      const seen = new Set<string>();
      const withImports = async (address: string, depth: number): Promise<string> => {
        if (seen.has(address) || seen.add(address).size > LIMITS.sheets || depth > DEEPEST_IMPORT) return '';
        const css = await remembered(this.#files, address, () => loadText(address, load));
        hasFailed ||= css === undefined;
        let imported = '';
        for (const link of importsOf(css ?? '', address))
          imported += `@media ${link.media.trim() || 'all'}{${await withImports(link.url, depth + 1)}}`;
        return imported + (css ?? '');
      };
      const whole = await withImports(url, 0);
      const css = whole.length > LIMITS.sheetBytes ? '' : whole;
      return { css, hash: (await sha256(toBytes(css))).slice(0, 8), hasFailed };
    });
  }
}

/** Undefined after a failure that may pass. */
async function loadText(url: string, load: LoadNeeded): Promise<string | undefined> {
  try {
    const file = await load({ url });
    // An application answers any address with its page.
    return typeof file === 'string' || isHtmlType(file.contentType) ? '' : new TextDecoder().decode(file.bytes);
  } catch (error) {
    if (error instanceof FetchError) return undefined;
    throw error;
  }
}

/** A site may give each page a sheet of its own, so the oldest are forgotten. */
function remembered<Value>(known: Map<string, Value>, key: string, make: () => Value): Value {
  const value = known.get(key) ?? make();
  known.delete(key);
  if (known.set(key, value).size > MOST_REMEMBERED) known.delete(known.keys().next().value!);
  return value;
}
