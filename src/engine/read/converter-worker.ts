import { packError } from '../base/errors.ts';
import { convertResource } from '../formats/index.ts';
import type { Job, Reply } from './converter-pool.ts';

/** Replies once, even if the page cannot be sent: the pool matches replies to jobs by their order. */
export function answer({ resource, options }: Job, send: (reply: Reply) => void): void {
  try {
    send({ page: convertResource(resource, options) });
  } catch (error) {
    send({ error: packError(error) });
  }
}
