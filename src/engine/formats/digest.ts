import { toBytes } from '../base/bytes.ts';
import { sha256 } from '../base/hash.ts';
import { textOf } from '../markdown/words.ts';
import type { ConvertedPage, Digest } from '../model/converted-page.ts';
import { linkedFragments } from './linked-fragments.ts';

/** What a crawl needs to know of a page's Markdown. It is worked out once, in the converter's thread if possible. */
export async function digestOf(page: ConvertedPage): Promise<Digest> {
  const { title, markdown, digest } = page;
  if (digest) return digest;
  const [contentSha256, textHash] = await Promise.all([`${title}\n${markdown}`, textOf(page)].map(toBytes).map(sha256));
  return {
    contentSha256: contentSha256!,
    textHash: textHash!.slice(0, 16),
    linkedFragments: linkedFragments(markdown),
  };
}
