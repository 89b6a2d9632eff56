import { Parser } from 'htmlparser2';
import { toText } from '../../engine/base/bytes.ts';
import { isHtmlType } from '../../engine/base/media-type.ts';
import type { Loaded, Loader } from '../../engine/load/loader.ts';
import { toBase64 } from '../loaders/tab/base64.ts';
import { mayReadSites } from '../site-permission.ts';
import { storeIcon } from '../site-icons.ts';

const HEAD_BYTES = 100_000;
const REQUEST = { expect: 'anything', maxBytes: 200_000, timeoutMs: 2000 } as const;

function iconAddress({ url, bytes }: Loaded): string {
  const named: string[] = [];
  new Parser({
    onopentag(tag, { rel = '', href }) {
      if (tag === 'link' && /(^|\s)icon(\s|$)/i.test(rel) && href && URL.canParse(href, url)) named.push(href);
    },
  }).end(toText(bytes.subarray(0, HEAD_BYTES)));
  return new URL(named[0] ?? '/favicon.ico', url).href;
}

async function fetchIcon(page: Loaded, loader: Loader, signal: AbortSignal): Promise<string | undefined> {
  const url = iconAddress(page);
  if (url.startsWith('data:image/')) return url;
  if (!url.startsWith('http') || !(await mayReadSites([url]))) return undefined;
  const { status, contentType, bytes } = await loader.load({ ...REQUEST, url }, signal);
  const [type] = /^image\/[\w.+-]+/.exec(contentType) ?? [];
  return status === 200 && type ? `data:${type};base64,${toBase64(bytes)}` : undefined;
}

/** The loader, which now also keeps the icon of the first page that it gets, so that no page is asked for twice. */
export function noticingIcon(id: string, loader: Loader): Loader & { settled(): Promise<unknown> } {
  let keeping: Promise<unknown> | undefined;
  return {
    async load(request, signal) {
      const loaded = await loader.load(request, signal);
      const isPage = loaded.status === 304 || (loaded.status === 200 && isHtmlType(loaded.contentType));
      if (isPage && !request.url.endsWith('/robots.txt'))
        keeping ??= fetchIcon(loaded, loader, signal)
          .then((icon) => (icon ? storeIcon(id, icon) : undefined))
          .catch(() => 'the corpus is shown with a letter');
      return loaded;
    },
    settled: async () => keeping,
  };
}
