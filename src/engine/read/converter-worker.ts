import { packError } from '../base/errors.ts';
import { convertResource } from '../formats/convert.ts';
import type { Job, Reply } from './converter-pool.ts';

/** Makes a worker's handler. It replies once to each job and in their order, by which the pool matches replies to jobs. */
export function jobHandler(send: (reply: Reply) => void, characterMaps?: string): (job: Job) => Promise<void> {
  // Nearly every page needs this code, so it loads while the first page is still on its way.
  let last: Promise<unknown> = import('../html/convert.ts');
  return ({ resource, options }) =>
    (last = last
      .then(async () => send({ page: await convertResource(resource, { ...options, characterMaps }) }))
      .catch((error: unknown) => send({ error: packError(error) })));
}
