// A crawl does not ask again for what was read in order to plan it. GitHub allows 60 requests an hour.
import type { Loaded, Loader } from '../../src/engine/load/loader.ts';

export type Replies = Map<string, Loaded>;

/** Answers each address in `replies` once, and then asks `loader`. */
export const replaying = (replies: Replies, loader: Loader): Loader => ({
  async load(request, signal) {
    const known = replies.get(request.url);
    replies.delete(request.url);
    return known ?? loader.load(request, signal);
  },
});
