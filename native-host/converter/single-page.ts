import { ExtractionError, UnsupportedContentError } from '../../src/engine/base/errors.ts';
import { convertResource } from '../../src/engine/formats/convert.ts';
import { isPdf } from '../../src/engine/formats/pdf.ts';
import type { Converter } from '../../src/engine/model/converted-page.ts';

/** Converts in place, but a PDF in a thread: pdf.js changes the globals around it, and a file can make it run away. */
export const singlePageConverter = (signal?: AbortSignal): Converter => ({
  async convert(resource, options) {
    if (!isPdf(resource.bytes)) return convertResource(resource, options);
    const threads = (await import('./threads.ts')).converterThreads();
    signal?.throwIfAborted();
    const stop = () => threads.close(signal?.reason);
    signal?.addEventListener('abort', stop);
    try {
      return await threads.convert(resource, options);
    } catch (error) {
      // Callers know a file that has no Markdown form by this class.
      throw error instanceof ExtractionError && error.code === 'unconvertible'
        ? new UnsupportedContentError(error.message)
        : error;
    } finally {
      signal?.removeEventListener('abort', stop);
      stop();
    }
  },
});
