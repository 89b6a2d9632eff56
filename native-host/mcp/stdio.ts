import { Console } from 'node:console';
import { PassThrough } from 'node:stream';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { messageOf } from '../../src/engine/base/errors.ts';
import { serverFactory, type ServerOptions } from './server.ts';

/** How long stopped crawls get to save their place and release their folders. */
const LAST_WORDS_MS = 1500;

/** Serves until the client closes standard input or ends the process. */
export function serveOnStdio(options: ServerOptions): void {
  const factory = serverFactory(options);
  // One stray line on stdout, from any library, would break the protocol.
  globalThis.console = new Console(process.stderr);
  // The transport would drop the requests in hand as soon as it saw the input end.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  const server = serveStdio(factory, {
    transport: new StdioServerTransport(input),
    onerror: (error) => console.error(`offprint: ${messageOf(error).replace(/\s+/g, ' ').slice(0, 200)}`),
  });
  if (process.stdin.isTTY) console.error('offprint: waiting for an MCP client on standard input. Ctrl-C ends it.');

  function close(): void {
    void server.close();
    process.stdin.destroy();
    setTimeout(() => process.exit(), LAST_WORDS_MS).unref();
  }
  // Requests that came just before the end of the input still get a moment to be answered.
  process.stdin.once('end', () => setTimeout(close, LAST_WORDS_MS / 3).unref());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, close);
}
