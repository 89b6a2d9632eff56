// The engine's crawl of a site that exists only as functions. Routes are written as for test/support/site.js.
// `site.latency` gives the milliseconds that a request takes to arrive.
import { toText } from '../../../src/engine/base/bytes.ts';
import { corpusFiles } from '../../../src/engine/corpus/files/files.ts';
import { runCrawl } from '../../../src/engine/crawl/run.ts';
import { convertResource } from '../../../src/engine/formats/convert.ts';
import { httpLoader } from '../../../src/engine/load/http-loader.ts';
import { parseSettings } from '../../../src/engine/sources/settings.ts';
import { answer, routeFor } from '../../support/site.js';
import { fakeClock } from './fake-clock.js';
import { memoryStore } from './memory-store.js';

export const ORIGIN = 'https://kiln.test';

const short = (url) => url.replace(ORIGIN, '');

function loaderOf(site, clock) {
  const fetch = async (address, { headers }) => {
    if (site.latency) await clock.sleep(site.latency(address));
    return new Promise((resolve) => {
      const request = { url: short(address.split('#')[0]), headers, at: clock.now() };
      site.requests.push(request);
      const writeHead = (status, sent) => ({
        end(body) {
          request.status = status;
          resolve(new Response(status === 304 ? null : body, { status, headers: sent }));
        },
      });
      answer(routeFor(site, request), request, { writeHead });
    });
  };
  // Every route answers, so no request needs a deadline.
  return httpLoader({ fetch, redirects: 'visible', clock: { sleep: () => new Promise(() => {}) } });
}

export function simulate(routes, start = '/docs/') {
  const site = { routes, requests: [], asked: (pattern) => site.requests.filter(({ url }) => pattern.test(url)) };
  const [store, clock, events] = [memoryStore(), fakeClock(), []];
  const loaders = { fetch: loaderOf(site, clock), stranger: loaderOf(site, clock) };
  const runtime = { store, clock, loaders, converter: { convert: convertResource } };
  let [corpus, files] = [undefined, {}];

  /** Takes settings, and the engine's options as `options`. Publishes the corpus, and gives it. */
  async function run({ limit, options, ...given } = {}) {
    const source = { type: 'web', url: ORIGIN + start, limit: limit && ORIGIN + limit };
    const settings = parseSettings({ source, delayMs: 0, ...given });
    const onEvent = (event) => event.type !== 'progress' && events.push(event);
    const result = await runCrawl({ ...runtime, settings, signal: new AbortController().signal, onEvent, ...options });
    if (result.status !== 'done') throw Object.assign(new Error(result.message), { code: result.status });
    await store.publish((corpus = result.corpus));
    // A run without a pause takes no time on this clock, and two runs never begin at the same instant.
    clock.skip(1000);
    files = {};
    for await (const { path, bytes } of corpusFiles(corpus, store.readBlob)) files[path] = toText(bytes);
    return corpus;
  }

  const pages = () => Object.fromEntries(Object.entries(files).filter(([path]) => path.endsWith('.md')));
  return {
    ...{ site, store, clock, events, run, pages, short },
    files: () => files,
    paths: () => Object.keys(pages()).sort(),
    reasons: () => Object.fromEntries(corpus.problems.map(({ url, reason }) => [short(url), reason])),
  };
}
