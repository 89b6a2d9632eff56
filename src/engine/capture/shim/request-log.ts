// Records what the page asks for and what comes of it. Once sealed, it holds each request back. A held request does
// not fail: it stays unanswered, so the page neither tries again nor goes on to what follows it.
import type { PageWindow } from '../live-page.ts';
import { LOG, type LoggedRequest, READ_LOG, RELEASE } from '../signals.ts';
import { intercept } from './intercept.ts';

/** Long enough not to be on a page by chance, as "success" might be. */
const PHRASE = /\p{L}[\p{L} ]{10,58}\p{L}/gu;
const MOST_PHRASES = 40;
const SEARCHED_CHARACTERS = 30_000;

export interface RequestLog {
  seal(): void;
  noteRoute(url: string): void;
}

const kindOf = (method: string) => (/^(get|head)$/i.test(method) ? 'read' : 'write');

const isHtml = (type: string | null) => !!type?.includes('html');

function phrasesIn(body: unknown): string[] {
  const text = typeof body === 'string' ? body : (JSON.stringify(body) ?? '');
  return (text.slice(0, SEARCHED_CHARACTERS).match(PHRASE) ?? []).slice(0, MOST_PHRASES);
}

export function logRequests(window: PageWindow): RequestLog {
  const { CustomEvent, document, Promise } = window;
  const log: LoggedRequest[] = [];
  const latest = new Map<string, LoggedRequest>();
  const senders = new Map<LoggedRequest, () => void>();
  let isSealed = false;

  function record(address: unknown, kind: LoggedRequest['kind'], body?: unknown): LoggedRequest {
    const url = URL.canParse(`${address}`, document.baseURI) ? new URL(`${address}`, document.baseURI).href : '';
    const request: LoggedRequest = { url, kind };
    // GraphQL sends every query to one address.
    const identity = `${kind} ${url} ${typeof body === 'string' ? body : ''}`;
    if (latest.has(identity)) latest.get(identity)!.isSuperseded = true;
    latest.set(identity, request);
    log.push(request);
    return request;
  }

  function hold(request: LoggedRequest, send: () => void): void {
    request.isHeld = true;
    senders.set(request, send);
  }

  const noteError = (request: LoggedRequest, error: unknown) => {
    if ((error as Error | undefined)?.name !== 'AbortError') request.status = 0;
  };

  const requestOf = new WeakMap<Response, LoggedRequest>();
  intercept(window, 'fetch', (proceed, _, [input, init]) => {
    const given = input instanceof window.Request ? input : undefined;
    const options = init as RequestInit | undefined;
    const isReport = (options?.keepalive ?? given?.keepalive) || (options?.mode ?? given?.mode) === 'no-cors';
    const kind = isReport ? 'report' : kindOf(options?.method ?? given?.method ?? 'GET');
    const request = record(given?.url ?? input, kind, options?.body);
    const send = () =>
      (proceed() as Promise<Response>).then(
        (response) => {
          request.status = response.type === 'opaqueredirect' ? undefined : response.status;
          request.gotPage = response.redirected && isHtml(response.headers.get('content-type'));
          requestOf.set(response, request);
          return response;
        },
        (error: unknown) => {
          noteError(request, error);
          throw error;
        },
      );
    return isSealed ? new Promise((resolve) => hold(request, () => resolve(send()))) : send();
  });

  for (const method of ['text', 'json'] as const) {
    intercept(window.Response.prototype, method, (proceed, response) => {
      const [request, reading] = [requestOf.get(response), proceed() as Promise<unknown>];
      if (!request || !response.ok) return reading;
      reading.then(
        (body) => (request.phrases = phrasesIn(body)),
        (error: Error) => {
          if (error.name !== 'SyntaxError') noteError(request, error);
          else request.gotPage = isHtml(response.headers.get('content-type'));
        },
      );
      return reading;
    });
  }

  const opened = new WeakMap<XMLHttpRequest, unknown[]>();
  intercept(window.XMLHttpRequest.prototype, 'open', (proceed, sender, args) => {
    opened.set(sender, args);
    return proceed();
  });
  intercept(window.XMLHttpRequest.prototype, 'send', (proceed, sender, [body]) => {
    const [method, address] = opened.get(sender) ?? [];
    const request = record(address, kindOf(`${method}`), body);
    const over = new AbortController();
    const on = (type: string, listener: () => void) => sender.addEventListener(type, listener, { signal: over.signal });
    on('load', () => {
      const isMoved = sender.responseURL !== request.url.split('#')[0];
      request.status = sender.status;
      request.gotPage = isMoved && isHtml(sender.getResponseHeader('content-type'));
      request.phrases = phrasesIn(sender.response);
    });
    for (const type of ['error', 'timeout']) on(type, () => (request.status = 0));
    on('loadend', () => over.abort());
    return isSealed ? hold(request, proceed) : proceed();
  });

  document.addEventListener(
    'error',
    ({ target }) => target instanceof window.HTMLScriptElement && (record(target.src, 'script').status = 0),
    true,
  );

  const placeIn = (event: Event) => Number((event as CustomEvent<string>).detail);
  window.addEventListener(READ_LOG, (event) => {
    window.dispatchEvent(new CustomEvent(LOG, { detail: JSON.stringify(log.slice(placeIn(event))) }));
  });
  window.addEventListener(RELEASE, (event) => {
    const request = log[placeIn(event)];
    if (request?.kind !== 'read' || !request.isHeld) return;
    request.isHeld = false;
    senders.get(request)!();
  });
  return { seal: () => void (isSealed = true), noteRoute: (url) => void record(url, 'route') };
}
