import { ExtractionError, UnsupportedContentError } from '../../src/engine/base/errors.ts';
import { convertResource } from '../../src/engine/formats/convert.ts';
import { documentIn } from '../../src/engine/formats/index.ts';
import type { Converter } from '../../src/engine/model/converted-page.ts';

/** Converts in place, but a document in a thread: its library may change the globals around it, and a file can make it run away. */
export const singlePageConverter = (signal?: AbortSignal): Converter => ({
  async convert(resource, options) {
    if (!documentIn(resource.bytes)) return convertResource(resource, options);
    const threads = (await import('./threads.ts')).converterThreads();
    signal?.throwIfAborted();
    const stop = () => threads.close(signal?.reason);
    signal?.addEventListener('abort', stop);
    try {
      return await threads.convert(resource, options);
    } catch (error) {
      // The library's released docs give this class for a binary file that has no Markdown form.
      throw error instanceof ExtractionError && error.code === 'unconvertible'
        ? new UnsupportedContentError(error.message)
        : error;
    } finally {
      signal?.removeEventListener('abort', stop);
      stop();
    }
  },
});
