export function parseWebUrl(text: string, base?: string): URL | undefined {
  try {
    const url = new URL(text, base);
    return url.protocol === 'http:' || url.protocol === 'https:' ? url : undefined;
  } catch {
    return undefined;
  }
}

/** Why `text` is no address to start from, in words for the user who typed it. */
export function webUrlError(text: string): string | undefined {
  const url = /^https?:\/\//i.test(text) ? parseWebUrl(text) : undefined;
  if (!url) return `${JSON.stringify(text)} is not a valid URL; expected one such as https://docs.example.com/guide/`;
  if (url.username || url.password) {
    return 'a URL with a user name or password would be written into the corpus; sign in with the browser, or pass an Authorization header';
  }
  return undefined;
}

/** Each character that has a meaning in an address is escaped, but for the slashes. */
export const encodePath = (path: string): string =>
  path.replace(/[^/]+/g, (segment) => encodeURI(segment).replace(/[?#]/g, encodeURIComponent));

export function decodeLeniently(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run;
    }
  });
}

export function fileNameOf(url: string | undefined): string {
  const path = (url ?? '').replace(/[?#].*/s, '').replace(/^\w+:\/\/[^/]*/, '');
  return decodeLeniently(path.split('/').findLast(Boolean) ?? '');
}
