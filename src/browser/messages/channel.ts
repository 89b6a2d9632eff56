// Calls over a BroadcastChannel, which only the extension's origin can join. Unlike runtime messages, which are
// JSON, it carries bytes as they are.
import { answer, type Call, type Caller, callerOf, type Handlers, type Reply } from './calls.ts';

export function serveChannel(name: string, handlers: Handlers): void {
  const channel = new BroadcastChannel(name);
  channel.onmessage = async ({ data: { id, call } }: MessageEvent<{ id: string; call: Call }>) =>
    channel.postMessage({ id, reply: await answer(handlers, call) });
}

export function channelCaller<Table extends Handlers>(name: string): Caller<Table> {
  const channel = new BroadcastChannel(name);
  const waiting = new Map<string, (reply: Reply) => void>();
  channel.onmessage = ({ data: { id, reply } }: MessageEvent<{ id: string; reply: Reply }>) => {
    waiting.get(id)?.(reply);
    waiting.delete(id);
  };
  return callerOf(
    (call) =>
      new Promise((resolve) => {
        // Random, because replies to a worker that was stopped may still arrive.
        const id = crypto.randomUUID();
        waiting.set(id, resolve);
        channel.postMessage({ id, call });
      }),
  );
}
