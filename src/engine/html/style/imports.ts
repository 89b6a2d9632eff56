/** A style sheet that a page or another sheet names, and the media that it is meant for. */
export interface SheetLink {
  url: string;
  media: string;
}

const COMMENT = /\/\*[^]*?(?:\*\/|$)/g;
const IMPORT = /@import\s*(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s"');]+))\s*\)?([^;]*)/gi;

/** Undefined for a sheet on another site, which is never asked for. */
export function sheetLink(href: string, media: string, base: string, site = base): SheetLink | undefined {
  if (!URL.canParse(href, base)) return undefined;
  const url = new URL(href, base);
  return /^https?:/.test(site) && url.origin === new URL(site).origin
    ? { url: url.href.replace(/#.*/s, ''), media }
    : undefined;
}

/** The sheets that `css` takes in with `@import`. */
export function importsOf(css: string, base: string, site = base): SheetLink[] {
  if (!css.includes('@import')) return [];
  return [...css.replace(COMMENT, '').matchAll(IMPORT)].flatMap(
    ([, double, single, bare, conditions]) =>
      sheetLink(double ?? single ?? bare!, conditions!.replace(/\blayer(?:\([^)]*\))?/, ''), base, site) ?? [],
  );
}
