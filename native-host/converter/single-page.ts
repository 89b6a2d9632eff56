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
    } finally {
      signal?.removeEventListener('abort', stop);
      stop();
    }
  },
});
