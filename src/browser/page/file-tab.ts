// A tab that shows a file, and no page, is converted by the background's workers.
import { toBytes } from '../../engine/base/bytes.ts';
import { hasFetchCode } from '../../engine/base/errors.ts';
import { LIMITS } from '../../engine/base/limits.ts';
import { binaryFormats, documentIn } from '../../engine/formats/index.ts';
import { withPartsJoined } from '../../engine/formats/parts.ts';
import type { Resource } from '../../engine/model/converted-page.ts';
import { convertWithNeeds, neededFiles, onOtherSite } from '../../engine/read/needs.ts';
import { converter } from '../dom/in-document.ts';
import { openLoaders } from '../loaders/index.ts';
import { fileOfWhole, type PageFile, type PageOptions, type ShownFile } from './page-file.ts';

const TIMEOUT_MS = 60_000;

/** No browser gives the bytes behind its PDF viewer, so those are asked for again. Undefined where that gives no document. */
export async function readFileTab(
  { url, text, type, cookieStoreId }: ShownFile,
  options: PageOptions,
): Promise<PageFile | undefined> {
  const { loaders, close } = openLoaders({ cookieStoreId });
  const maxBytes = Math.max(LIMITS.pageBytes, ...binaryFormats(true).map((format) => format.maxBytes));
  const request = { expect: 'anything', maxBytes, timeoutMs: TIMEOUT_MS } as const;
  const load = (address: string) => loaders.fetch.load({ ...request, url: address }, new AbortController().signal);
  try {
    const resource: Resource | undefined =
      text === undefined
        ? await load(url).catch((error: unknown) =>
            hasFetchCode(error, 'too-large', 'timeout') ? Promise.reject(error) : undefined,
          )
        : { bytes: toBytes(text), contentType: `${type}; charset=utf-8` };
    if (!resource || (text === undefined && !documentIn(resource.bytes))) return undefined;
    const conversion = { ...options, url, isWhole: true };
    return fileOfWhole(
      withPartsJoined(await convertWithNeeds(converter, resource, conversion, neededFiles(load, url, onOtherSite))),
      { url, shown: () => resource, keepSecrets: options.keepSecrets },
    );
  } finally {
    await close();
  }
}
