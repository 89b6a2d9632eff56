import fs from 'node:fs';
import { FetchError, OffprintError } from '../../src/engine/base/errors.ts';
import type { Loader } from '../../src/engine/load/loader.ts';
import { isFromTop } from '../../src/engine/url/local-address.ts';
import { decodeLeniently } from '../../src/engine/url/web-url.ts';
import { codeOf, hashOf } from '../folder/disk.ts';
import { reach } from './reach.ts';
import { readFile } from './read-file.ts';

/** Answers the addresses under `base` from the folder `root`, as a static server would, and no others. */
export function diskLoader(root: string, base: string): Loader {
  return {
    async load({ url, validators, expect }, signal) {
      signal.throwIfAborted();
      // A built site names its images from its own top.
      const top = url.startsWith(base) ? base : expect === 'anything' && isFromTop(url) && new URL('/', url).href;
      if (!top) throw new FetchError('refused', 'It lies outside the folder');
      const path = decodeLeniently(url.slice(top.length).replace(/[?#].*/s, ''));
      const file = [path, `${path}.gz`, `${path}/index.html`, `${path}.html`]
        .map((candidate) => reach(root, candidate))
        .find((real) => real && fs.statSync(real).isFile());
      const empty = { url, headers: {}, contentType: '', bytes: new Uint8Array() };
      if (!file) return { ...empty, status: 404 };
      // The system's own message has the absolute path, and would go into the manifest.
      const resource = await readFile(file).catch((error: unknown) => {
        throw error instanceof OffprintError
          ? error
          : new FetchError('refused', `The file cannot be read (${codeOf(error)})`);
      });
      // A date would differ from one checkout to the next.
      const headers = { etag: `"${hashOf(resource.bytes).slice(0, 32)}"` };
      return validators?.etag === headers.etag
        ? { ...empty, headers, status: 304 }
        : { url, headers, status: 200, ...resource };
    },
  };
}
