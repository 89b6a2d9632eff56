import { pipeline, Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createGunzip, type Zlib } from 'node:zlib';
import { type Dispatcher, fetch, type RequestInit, Response } from 'undici';

type Decoder = Transform & Zlib;

const DECODERS = new Map<string, () => Decoder>([
  ['gzip', createGunzip],
  ['x-gzip', createGunzip],
  ['br', createBrotliDecompress],
]);
const STILL_ENCODED = 'offprint-content-encoding';

/** Renames the header by which fetch would decompress a body. */
const leaveEncoded: Dispatcher.DispatcherComposeInterceptor = (dispatch) => (options, handler) =>
  dispatch(options, {
    onRequestStart: (...given) => handler.onRequestStart?.(...given),
    onResponseData: (...given) => handler.onResponseData?.(...given),
    onResponseEnd: (...given) => handler.onResponseEnd?.(...given),
    onResponseError: (...given) => handler.onResponseError?.(...given),
    onResponseStart(controller, status, headers, message) {
      const { 'content-encoding': written, ...others } = headers;
      const coding = String(written).trim().toLowerCase();
      const shown = DECODERS.has(coding) ? { ...others, [STILL_ENCODED]: coding } : headers;
      handler.onResponseStart?.(controller, status, shown, message);
    },
  });

function decoded(body: NonNullable<Response['body']>, decoder: Decoder): ReadableStream<Uint8Array> {
  const chunks = pipeline(Readable.fromWeb(body), decoder, () => undefined)[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next().catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'Z_BUF_ERROR') throw error;
        // Servers also label an empty file as compressed.
        if (decoder.bytesWritten) throw new Error('its compressed reply breaks off');
      });
      if (!next || next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: () => void decoder.destroy(),
  });
}

/** As fetch, but a compressed body that breaks off is an error. fetch itself would pass the part for the whole. */
export async function fetchStrictly(url: string, init: RequestInit & { dispatcher: Dispatcher }): Promise<Response> {
  const response = await fetch(url, { ...init, dispatcher: init.dispatcher.compose(leaveEncoded) });
  const { ok, body, status, headers } = response;
  const decoder = DECODERS.get(headers.get(STILL_ENCODED) ?? '');
  return ok && body && decoder ? new Response(decoded(body, decoder()), { status, headers }) : response;
}
