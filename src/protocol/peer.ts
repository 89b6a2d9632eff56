import * as z from 'zod';
import { packError, unpackError } from '../engine/base/errors.ts';
import { bridgeError } from './errors.ts';
import { type Ends, type Frame, frameJoiner, framesOf } from './frames.ts';

const id = z.number().int();
const error = z.object({
  name: z.string(),
  code: z.string(),
  message: z.string(),
  status: z.number().optional(),
  detail: z.string().optional(),
});

const messageSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('call'), id, method: z.string(), params: z.unknown(), within: id.optional() }),
  z.object({ type: z.literal('result'), id, value: z.unknown() }),
  z.object({ type: z.literal('error'), id, error }),
  z.object({ type: z.literal('cancel'), id }),
  z.object({ type: z.literal('close'), error }),
]);

type Message = z.output<typeof messageSchema>;

export interface CallOptions {
  signal?: AbortSignal;
  /** Answers what the other end asks back while it works on this call. */
  serve?: Serve;
}

export type Send = (method: string, params: unknown, options?: CallOptions) => Promise<unknown>;

export interface CallContext {
  /** Aborts when the caller cancels or goes away. */
  signal: AbortSignal;
  back: Send;
}

export type Serve = (method: string, params: unknown, context: CallContext) => Promise<unknown>;

interface PeerOptions {
  ends: Ends;
  post(frame: Frame): void;
  serve?: Serve;
  /** Called once. It should drop the connection. */
  onClose(reason: Error): void;
}

/** One end of a connection on which both sides make calls. Anything malformed closes it. */
export class Peer {
  private readonly made = new Map<
    number,
    { serve?: Serve; resolve(value: unknown): void; reject(why: unknown): void }
  >();
  private readonly serving = new Map<number, AbortController>();
  private readonly join: (frame: unknown) => unknown;
  private lastId = 0;
  private closed: Error | undefined;

  constructor(private readonly options: PeerOptions) {
    this.join = frameJoiner(options.ends);
  }

  send: Send = (method, params, options) => this.call(method, params, options);

  receive(frame: unknown): void {
    if (this.closed) return;
    try {
      const whole = this.join(frame);
      if (whole === undefined) return;
      const message = messageSchema.safeParse(whole).data;
      if (!message) throw bridgeError('protocol', 'A message is malformed.');
      this.handle(message);
    } catch (fault) {
      this.refuse(fault as Error);
    }
  }

  /** Tells the other end what it did wrong, and closes. */
  refuse(fault: Error): void {
    this.post({ type: 'close', error: packError(fault) });
    this.close(fault);
  }

  close(reason: Error): void {
    if (this.closed) return;
    this.closed = reason;
    for (const call of this.made.values()) call.reject(reason);
    for (const work of this.serving.values()) work.abort(reason);
    this.options.onClose(reason);
  }

  private async call(method: string, params: unknown, { signal, serve }: CallOptions = {}, within?: number) {
    if (this.closed) throw this.closed;
    signal?.throwIfAborted();
    const id = ++this.lastId;
    const cancel = () => {
      this.post({ type: 'cancel', id });
      this.made.get(id)?.reject(signal!.reason);
    };
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve, reject) => {
        this.made.set(id, { serve, resolve, reject });
        this.post({ type: 'call', id, method, params, within });
      });
    } finally {
      this.made.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }

  private post(message: Message): void {
    if (!this.closed) for (const frame of framesOf(message)) this.options.post(frame);
  }

  private handle(message: Message): void {
    switch (message.type) {
      case 'call':
        if (this.serving.has(message.id)) throw bridgeError('protocol', 'Two calls have the same id.');
        return void this.answer(message);
      case 'result':
        return this.made.get(message.id)?.resolve(message.value);
      case 'error':
        return this.made.get(message.id)?.reject(unpackError(message.error));
      case 'cancel':
        return this.serving.get(message.id)?.abort(bridgeError('disconnected', 'The caller has stopped.'));
      case 'close':
        return this.close(unpackError(message.error));
    }
  }

  private async answer({ id, method, params, within }: Message & { type: 'call' }): Promise<void> {
    const work = new AbortController();
    this.serving.set(id, work);
    try {
      const serve = within === undefined ? this.options.serve : this.made.get(within)?.serve;
      if (!serve) throw bridgeError('disconnected', 'The call that this one belongs to has ended.');
      const back: Send = (name, input, options) => this.call(name, input, options, id);
      this.post({ type: 'result', id, value: (await serve(method, params, { signal: work.signal, back })) ?? null });
    } catch (fault) {
      this.post({ type: 'error', id, error: packError(fault) });
    } finally {
      this.serving.delete(id);
    }
  }
}
