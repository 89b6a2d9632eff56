import type { CDPSession, Protocol } from 'puppeteer-core';
import { FetchError, OffprintError } from '../../../src/engine/base/errors.ts';
import { opensAsPage } from '../../../src/engine/capture/loading.ts';
import { httpLoader, mayCarryHeaders } from '../../../src/engine/load/http-loader.ts';
import type { Loaded, LoadRequest } from '../../../src/engine/load/loader.ts';
import { tooLarge } from '../../../src/engine/load/read-body.ts';
import { clock } from '../../clock.ts';
import { proxyLogin } from './proxy.ts';

type Paused = Protocol.Fetch.RequestPausedEvent;

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const NO_CONTENT = new Set([204, 205]);

function replyOf({ request, responseStatusCode, responseHeaders = [] }: Paused): Loaded {
  const named = responseHeaders.map(({ name, value }) => [name.toLowerCase(), value] as const);
  const headers = Object.fromEntries(named.filter(([name]) => !name.startsWith('set-cookie')));
  const contentType = headers['content-type'] ?? '';
  return { url: request.url, status: responseStatusCode!, headers, contentType, bytes: new Uint8Array() };
}

/** Reads a response that is no page under the same rules as a plain fetch. */
async function readFile(
  session: CDPSession,
  { requestId }: Paused,
  reply: Loaded,
  request: LoadRequest,
  signal: AbortSignal,
) {
  const { stream: handle } = await session.send('Fetch.takeResponseBodyAsStream', { requestId });
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { data, base64Encoded, eof } = await session.send('IO.read', { handle, size: 1 << 18 });
      controller.enqueue(Buffer.from(data, base64Encoded ? 'base64' : 'utf8'));
      if (eof) controller.close();
    },
  });
  const response = new Response(body, { status: reply.status, headers: { 'content-type': reply.contentType } });
  const loader = httpLoader({ fetch: async () => response, clock, redirects: 'hidden' });
  return { ...reply, bytes: (await loader.load({ ...request, url: reply.url }, signal)).bytes };
}

/** Sees each request of one tab before it is sent, and each document before the tab gets it. */
export async function watchTraffic(session: CDPSession, request: LoadRequest, signal: AbortSignal) {
  const topFrame = (await session.send('Page.getFrameTree')).frameTree.frame.id;
  let end!: (reply: Loaded) => void;
  let fail!: (error: OffprintError) => void;
  const ended = new Promise<Loaded>((resolve, reject) => ([end, fail] = [resolve, reject]));
  ended.catch(() => undefined);
  let latest: Loaded | undefined;
  let document = { id: '', bytes: 0 };

  async function beforeRequest({ requestId, request: sent, frameId, resourceType, networkId }: Paused) {
    const { url, headers, method } = sent;
    if (resourceType === 'Media' || resourceType === 'Font') {
      return session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
    }
    if (resourceType === 'Document' && frameId === topFrame) {
      if (method !== 'GET') throw new FetchError('refused', 'The page submits a form by itself');
      if (latest && request.mayFollow && !(await request.mayFollow(url))) {
        return end({ ...latest, url, status: REDIRECTS.has(latest.status) ? latest.status : 302 });
      }
      document = { id: networkId ?? '', bytes: 0 };
    }
    if (!request.headers || !mayCarryHeaders(request.url, url))
      return session.send('Fetch.continueRequest', { requestId });
    // Headers set here last for one hop, so a redirect comes back to this test.
    const all = new Headers(headers);
    for (const [name, value] of Object.entries(request.headers)) all.set(name, value);
    return session.send('Fetch.continueRequest', {
      requestId,
      headers: [...all].map(([name, value]) => ({ name, value })),
    });
  }

  async function afterResponse(paused: Paused) {
    if (paused.frameId === topFrame && paused.responseStatusCode) {
      const reply = (latest = replyOf(paused));
      if (!(REDIRECTS.has(reply.status) && reply.headers.location)) {
        if (reply.status >= 300 || NO_CONTENT.has(reply.status)) return end(reply);
        if (!opensAsPage(reply.headers)) return end(await readFile(session, paused, reply, request, signal));
      }
    }
    return session.send('Fetch.continueRequest', { requestId: paused.requestId });
  }

  session.on('Fetch.requestPaused', (paused) => {
    const isResponse = paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined;
    // A request that the page has cancelled meanwhile cannot be continued, which is no fault.
    (isResponse ? afterResponse : beforeRequest)(paused).catch(
      (error) => error instanceof OffprintError && fail(error),
    );
  });
  const answered = new Set<string>();
  session.on('Fetch.authRequired', ({ requestId, authChallenge: { source, origin } }) => {
    const login = source === 'Proxy' && !answered.has(requestId) && proxyLogin(origin);
    answered.add(requestId);
    const authChallengeResponse = login
      ? ({ response: 'ProvideCredentials', ...login } as const)
      : ({ response: 'CancelAuth' } as const);
    session.send('Fetch.continueWithAuth', { requestId, authChallengeResponse }).catch(() => undefined);
  });
  session.on('Network.dataReceived', ({ requestId, dataLength }) => {
    if (requestId !== document.id || document.bytes > request.maxBytes) return;
    if ((document.bytes += dataLength) > request.maxBytes) fail(tooLarge(request.maxBytes));
  });
  await Promise.all([
    session.send('Network.enable'),
    session.send('Network.setBypassServiceWorker', { bypass: true }),
    session.send('Fetch.enable', {
      handleAuthRequests: true,
      patterns: [{ requestStage: 'Request' }, { requestStage: 'Response', resourceType: 'Document' }],
    }),
  ]);
  return {
    /** The reply for the document that the tab shows, without its body. */
    latest: () => latest,
    /** Settles if the load ends with no page to run: an error status, a refused redirect, a file. */
    ended,
  };
}
