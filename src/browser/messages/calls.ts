import { OffprintError, type PackedError, packError, unpackError } from '../../engine/base/errors.ts';

const VERSION = 1;

/** A table of functions that another context may call by name. */
export type Handlers = Record<string, (...args: never[]) => unknown>;

export interface Call {
  version: number;
  name: string;
  args: unknown[];
}

export type Reply = { value?: unknown } | { error: PackedError };

export type Caller<Table extends Handlers> = <Name extends keyof Table & string>(
  name: Name,
  ...args: Parameters<Table[Name]>
) => Promise<Awaited<ReturnType<Table[Name]>>>;

export const isCall = (message: unknown): message is Call =>
  typeof message === 'object' && message !== null && 'name' in message && 'args' in message && 'version' in message;

/** The typed calling end of a table, over any way of sending. An error is thrown again with its class and code. */
export function callerOf<Table extends Handlers>(send: (call: Call) => Promise<Reply>): Caller<Table> {
  return (async (name: string, ...args: unknown[]) => {
    const reply = await send({ version: VERSION, name, args });
    if ('error' in reply) throw unpackError(reply.error);
    return reply.value;
  }) as Caller<Table>;
}

export async function answer(handlers: Handlers, { version, name, args }: Call): Promise<Reply> {
  try {
    if (version !== VERSION || !Object.hasOwn(handlers, name)) {
      throw new OffprintError('version', 'This page belongs to another version of Offprint. Reload it.');
    }
    return { value: await handlers[name]!(...(args as never[])) };
  } catch (error) {
    return { error: packError(error) };
  }
}
